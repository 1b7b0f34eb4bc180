"""How the command gives up."""

import click


class CannotGoOn(click.ClickException):
    """Something that the person at the keyboard can put right. Shown as one line, with no traceback."""
