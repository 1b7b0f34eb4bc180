"""The crowd that `rush` sets on a server of its own."""
