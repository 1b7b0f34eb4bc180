"""Closed tables and games held back, in words."""

from collections.abc import Iterator

from core.tournament.tournament import HeldBack, Tournament


def on_hall(before: Tournament, after: Tournament) -> Iterator[tuple[str, str]]:
    for table in sorted(set(before.closed_tables).symmetric_difference(after.closed_tables)):
        if table in after.closed_tables:
            yield "table_closed", f"Table {table} is taken out of use."
        else:
            yield "table_opened", f"Table {table} is back in use."
    if before.held_back is after.held_back:
        return
    was, now = set(before.held_back), set(after.held_back)
    for held in after.held_back:
        if held not in was:
            yield "game_held_back", f"{_game(after, held)} is held back."
    for held in before.held_back:
        if held not in now and after.is_to_be_played(held):
            yield "game_released", f"{_game(after, held)} is no longer held back."


def _game(tournament: Tournament, held: HeldBack) -> str:
    return f"The game of {tournament.roster.sides_in(held.match)} in round {held.round}"
