from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from core.pairing import Pairing
from core.stages.bracket import Bracket
from core.stages.double_bracket import DoubleBracket
from core.stages.single_bracket import SingleBracket
from core.stages.stage_format import DrawRequest, Reach, StageFormat

if TYPE_CHECKING:
    from core.calling.terms import PlayToCome
    from core.round import Round
    from core.settings import Stage
    from core.stages.called_knockout import CalledKnockout
    from core.tournament.tournament import Tournament


class Elimination(StageFormat):
    """What all knockouts share: the bracket decides who meets."""

    reach = Reach.NEXT_ROUND
    takes_rounds = False
    avoids_rematches = False
    starts_over = True
    is_knockout = True
    seats_show_winners = True
    follows_games = True

    def pair(self, request: DrawRequest) -> Sequence[Pairing]:
        from core.draw.tables import at_their_tables

        [before], knockout = request.to_keep, request.knockout
        if not (knockout and (pairing := knockout.next_pairing)):
            return []
        if request.stage.is_called:
            return [pairing]
        # A match keeps its table and its sides from game to game.
        earlier = (
            game for round in knockout.rounds_of(knockout.next_round or 0) for game in round.pairing.matches
        )
        return [at_their_tables(request.field, pairing, Pairing((*earlier, *before.matches)))]

    def follow(self, tournament: "Tournament", now: datetime) -> "Tournament":
        from core.tournament.called_bracket import follow_bracket

        return follow_bracket(tournament, now)

    def urgencies(self, tournament: "Tournament") -> Mapping[tuple[int, int], int]:
        from core.stages.bracket_pace import urgencies

        return urgencies(knockout, tournament.rounds_in_play) if (knockout := _called(tournament)) else {}

    def tables_kept(
        self, tournament: "Tournament", rounds: Sequence["Round"]
    ) -> Mapping[tuple[int, int], int]:
        from core.stages.bracket_pace import tables_kept

        return tables_kept(tournament.rounds, rounds)

    def can_grow(self, tournament: "Tournament", round: "Round", now: datetime) -> bool:
        from core.stages.bracket_pace import can_grow

        return bool((knockout := _called(tournament)) and can_grow(knockout, round))

    def next_look(self, tournament: "Tournament", now: datetime) -> datetime | None:
        offers = tournament.round(tournament.plan[-1].first).buy_backs
        return min((offer.until for offer in offers if offer.until > now), default=None)

    def play_to_come(self, tournament: "Tournament", now: datetime) -> "PlayToCome | None":
        from core.stages.bracket_pace import play_to_come

        return play_to_come(knockout, tournament.rounds) if (knockout := _called(tournament)) else None


class SingleElimination(Elimination):
    wording = "It is a knockout: lose once and you are out."
    in_brief = "a knockout"

    def bracket(self, stage: "Stage", teams: int) -> Bracket:
        return _shared(SingleBracket(teams, *_matches(stage), stage.third_place, stage.consolation))


class DoubleElimination(Elimination):
    wording = (
        "It is a double elimination: lose twice and you are out. "
        "If the unbeaten team loses the final, there is a second final."
    )
    in_brief = "a double knockout"

    def bracket(self, stage: "Stage", teams: int) -> Bracket:
        return _shared(DoubleBracket(teams, *_matches(stage)))


def _called(tournament: "Tournament") -> "CalledKnockout | None":
    """None until the stage starts."""
    from core.stages.called_knockout import CalledKnockout

    knockout = tournament.knockout()
    return knockout if isinstance(knockout, CalledKnockout) else None


def _matches(stage: "Stage") -> tuple[int, int, bool]:
    return stage.best_of, stage.final_best_of, stage.match_by == "total"


@lru_cache(maxsize=16)
def _shared(bracket: Bracket) -> Bracket:
    """An equal one made earlier, if there is one, since it has its slots laid out already."""
    return bracket
