"""How far each team has got in a knockout."""

from collections import Counter
from collections.abc import Collection, Sequence

from core.stages.bracket_match import BracketMatch


class Places:
    def __init__(self, matches: Sequence[BracketMatch], may_buy_back: Collection[int]) -> None:
        self._defeats = Counter(match.loser for match in matches)
        self._last_matches = {team: match for match in matches for team in (*match.missing, *match.present)}
        self._may_buy_back = frozenset(may_buy_back)

    def progress(self) -> dict[int, int]:
        """Higher for a better place. Those who can still win come first, the unbeaten ahead."""
        return {team: self._reached(team, match) for team, match in self._last_matches.items()}

    def is_out(self, team: int) -> bool:
        """Whether it will play no more, and is not the champion. False for a team that was never in."""
        match = self._last_matches.get(team)
        if match is None or team in self._may_buy_back:
            return False
        has_lower_place = match.winner == team and (match.slot.winner_place or 1) > 1
        return has_lower_place or not match.leaves_alive(team)

    def _reached(self, team: int, match: BracketMatch) -> int:
        slot = match.slot
        if not match.leaves_alive(team):
            return -2 * slot.loser_place
        if slot.part.leads_to_the_title:
            return -min(self._defeats[team], 1)
        # Still playing for a lower place, it is ahead of those who have lost at that point.
        return -2 * slot.winner_place if match.winner and slot.winner_place else 1 - 2 * slot.loser_place
