"""The `spadeboard` command. Each subcommand imports what it needs, so that `--help` answers at once."""

import os
import secrets
import signal
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import click
from click.core import ParameterSource

from functions.local.backup_commands import backup, restore
from functions.local.failures import CannotGoOn
from functions.local.listener import EVERYWHERE, LOOPBACK, USUAL_PORT, listen, url_of

ADMIN_KEY = "SPADEBOARD_ADMIN_KEY"


@click.group(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.version_option(package_name="spadeboard")
def main() -> None:
    """Score a Spades tournament."""
    # A service manager's request to stop gets the same orderly ending as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


main.add_command(backup)
main.add_command(restore)


@main.command()
@click.option("--host", default=LOOPBACK, help="The address to listen on.")
@click.option("--port", default=USUAL_PORT, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--data", default="spadeboard-data", type=Path, metavar="DIR", help="Where everything is kept.")
@click.option("--lan", is_flag=True, help="Listen on the local network, and put that address in links.")
@click.option("--allow-private-webhooks", is_flag=True, help="Let webhooks use http and private addresses.")
@click.option("--backups", type=Path, metavar="DIR", help="A second place for backups, such as a USB stick.")
def serve(
    host: str, port: int, data: Path, lan: bool, allow_private_webhooks: bool, backups: Path | None
) -> None:
    """Run the API on this machine.

    The admin key is SPADEBOARD_ADMIN_KEY if that is set, or else one made on first start and kept in DIR.
    """
    from functions.local.app import open_app
    from functions.local.network import LaptopNetwork
    from functions.local.server import Server
    from infra.secrets import ADMIN_KEY_FILE

    admin_key = _admin_key()
    with (
        suppress(KeyboardInterrupt),
        listen(EVERYWHERE if lan and host == LOOPBACK else host, port) as listener,
    ):
        # A --host beside --lan says which of several networks is the hall's.
        only = None if host in (LOOPBACK, EVERYWHERE) else host
        network = LaptopNetwork(data, listener.getsockname()[1], only) if lan else None
        if network and not network.adapters():
            raise CannotGoOn("This machine is on no network. Join the hall's Wi-Fi, or leave out --lan.")
        url = network.url if network else url_of(listener)
        with open_app(data, admin_key, allow_private_webhooks, network, backups) as app:
            server = Server(app)
            click.echo(f"Spadeboard is serving at {url}")
            click.echo(f"Its data is kept in {data.resolve()}")
            click.echo(f"The admin key is in {ADMIN_KEY if admin_key else data.resolve() / ADMIN_KEY_FILE}")
            click.echo(f"Run a tournament from {_organizers_link(url, app.admin_key)}")
            click.echo("Press Ctrl-C to stop.")
            server.run([listener])
    click.echo("Stopped.")


@main.command()
@click.option("--url", help=f"A running server to play against, with its key in {ADMIN_KEY}.")
@click.option("--teams", default=8, type=click.IntRange(5, 2048), help="How many teams enter.")
@click.option(
    "--players", type=click.IntRange(4, 2048), help="In place of teams: so many people enter alone."
)
@click.option("--seed", help="The same seed gives the same draw, cards and champion.")
@click.option(
    "--tables", type=click.IntRange(1, 1024), help="Call games to so many tables as they come free."
)
@click.option("--open-play", is_flag=True, help="With --tables: play as many games as fit before a deadline.")
def demo(
    url: str | None, teams: int, players: int | None, seed: str | None, tables: int | None, open_play: bool
) -> None:
    """Play a whole tournament over HTTP, on a shortened clock.

    Without --url it starts a server of its own, and leaves nothing behind.
    """
    from functions.local.demo.client import connect
    from functions.local.demo.own_server import own_server
    from functions.local.demo.tournament import play_tournament

    if open_play and not tables:
        raise click.UsageError("--open-play needs --tables, such as --tables 3.")
    has_teams = click.get_current_context().get_parameter_source("teams") is not ParameterSource.DEFAULT
    if players and (has_teams or open_play):
        raise click.UsageError("--players goes with neither --teams nor --open-play.")

    def play(url: str, admin_key: str) -> None:
        with connect(url, admin_key) as admin:
            play_tournament(
                admin,
                players or teams,
                seed or secrets.token_hex(2),
                tables,
                open_play=open_play,
                entry="individual" if players else "team",
            )

    if url is None:
        admin_key = secrets.token_urlsafe()
        with own_server(admin_key) as own_url:
            play(own_url, admin_key)
    else:
        play(url, _their_admin_key())


@main.command()
@click.option("--url", required=True, help=f"The server to try, with its key in {ADMIN_KEY}.")
def check(url: str) -> None:
    """Try a deployed stack or a laptop's server, and say what to mend.

    It takes under a minute, with a tournament of its own that it then deletes.
    """
    from functions.local.check.checklist import check_server
    from functions.local.demo.client import connect

    with connect(url, _their_admin_key()) as admin:
        check_server(admin)


def _their_admin_key() -> str:
    if key := _admin_key():
        return key
    raise CannotGoOn(f"With --url, set {ADMIN_KEY} to that server's admin key.")


def _organizers_link(url: str, admin_key: str) -> str:
    """The key is shown only on a terminal, so that no log holds it. Without it, the page asks."""
    return f"{url}/organizer#key={quote(admin_key, safe='')}" if sys.stdout.isatty() else f"{url}/organizer"


def _admin_key() -> str | None:
    key = os.environ.get(ADMIN_KEY, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise CannotGoOn(f"{ADMIN_KEY} has to fit in an HTTP header: use ASCII letters, digits and signs.")
    return key or None
