"""What a caller may see of the results. Every reply and every event goes by this."""

from dataclasses import dataclass

from core.actor import Actor, Role
from core.tournament.tournament import Tournament

PUBLIC = Actor(Role.PUBLIC)


@dataclass(frozen=True, slots=True)
class Visibility:
    # The first round whose results are hidden from the caller. None if it may see them all.
    hidden_from: int | None
    # The caller's own table, whose games it sees in any round.
    table: int | None = None

    @staticmethod
    def of(tournament: Tournament, caller: Actor = PUBLIC) -> "Visibility":
        return Visibility(None if caller.is_official else tournament.settings.hide_from_round, caller.table)

    def hides_round(self, number: int) -> bool:
        return self.hidden_from is not None and number >= self.hidden_from

    def hides_game(self, round: int, at_table: int | None) -> bool:
        """`at_table` is where it is played, or None if it has yet to be called."""
        return self.hides_round(round) and (at_table is None or at_table != self.table)

    def hides_standings(self, tournament: Tournament) -> bool:
        """From the start of the first hidden round."""
        return self.hides_round(tournament.next_round - 1)
