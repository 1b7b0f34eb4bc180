from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from core.pairing import Pairing
from core.stages.stage_format import DrawRequest, Reach, StageFormat

if TYPE_CHECKING:
    from core.calling.terms import PlayToCome, Vacancies
    from core.round import Round
    from core.tournament.open_play import OpenPlay
    from core.tournament.tournament import Tournament

REMATCH_WAIT = timedelta(minutes=5)


class OpenDraw(StageFormat):
    """Nothing is drawn ahead: two free teams are paired whenever a table is free."""

    wording = "It is open play: whenever a table is free, the team that has waited longest plays there."
    in_brief = "open play"
    reach = Reach.NEXT_ROUND
    seats_show_winners = True
    takes_rounds = False
    is_open_ended = True
    follows_games = True

    def pair(self, request: DrawRequest) -> Sequence[Pairing]:
        return [Pairing()]

    def length(self, teams: int) -> int:
        return 1

    def follow(self, tournament: "Tournament", now: datetime) -> "Tournament":
        from core.tournament.open_games import with_end_marked

        return with_end_marked(_of(tournament), now)

    def fill(self, tournament: "Tournament", vacancies: "Vacancies", now: datetime) -> "Tournament":
        from core.tournament.open_games import with_new_games

        play = _of(tournament)
        return with_new_games(play, vacancies, now) if vacancies.tables else tournament

    def can_grow(self, tournament: "Tournament", round: "Round", now: datetime) -> bool:
        """The latest round stays open for as long as the stage lasts."""
        return round.number == _of(tournament).plan.last

    def next_look(self, tournament: "Tournament", now: datetime) -> datetime | None:
        return _of(tournament).next_look(now)

    def play_to_come(self, tournament: "Tournament", now: datetime) -> "PlayToCome":
        from core.calling.terms import PlayToCome

        if play := tournament.open_play:
            return PlayToCome(until=play.deadline.if_resumed(now))
        # It has yet to start.
        stage = tournament.span_of(tournament.next_round).stage
        return PlayToCome(until=stage.until or now + timedelta(seconds=stage.seconds or 0))


def _of(tournament: "Tournament") -> "OpenPlay":
    play = tournament.open_play
    assert play, "These are asked only while the stage is being played."
    return play
