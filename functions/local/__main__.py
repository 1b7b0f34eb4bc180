from functions.local.command import main

main(prog_name="spadeboard")
