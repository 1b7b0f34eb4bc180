"""A team's card, or a person's: how each of its rounds went."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from core.result import EndedBy, Result, ResultsByRound
from core.round import Round
from core.seats import Side
from core.settings import StandingsRules
from core.standings.periods import rulings_in
from core.tournament.rulings import RulingBook
from core.tournament.tournament import Tournament


class Verdict(Enum):
    WIN = auto()
    TIE = auto()
    LOSS = auto()


HALF_WINS = {Verdict.WIN: 2, Verdict.TIE: 1, Verdict.LOSS: 0}


class Played(NamedTuple):
    """A final game, from one side. A large field has very many, and a tuple is quick to make."""

    round: int
    # One team, or two people.
    opponents: tuple[int, ...]
    verdict: Verdict
    score: int
    against: int
    penalty_points: int
    by_forfeit: bool
    # Forfeited, by either side or both, before a hand was played.
    is_walkover: bool

    def total(self, rules: StandingsRules) -> int:
        return self.score + rules.bonus(self.verdict is Verdict.WIN)


@dataclass(frozen=True)
class Card:
    team: int
    games: tuple[Played, ...]
    # The rounds, once closed, in which it had a bye. One in a knockout earns nothing, and is left out.
    byes: tuple[int, ...]
    # A person has these in place of byes, and one for a game that a partner's leaving forfeited.
    sit_outs: tuple[int, ...]
    live_score: int | None
    # With the penalties that name a person.
    adjustment: int
    adjusted_wins: int
    # The id of the ruling that settled a tie in its favour.
    tiebreak: int | None

    def count(self, verdict: Verdict) -> int:
        return [game.verdict for game in self.games].count(verdict)

    @property
    def wins(self) -> int:
        return self.count(Verdict.WIN) + len(self.byes) + self.adjusted_wins

    @property
    def half_wins(self) -> int:
        """Counted in halves, so that a tie is a whole number."""
        return 2 * self.wins + self.count(Verdict.TIE)

    @cached_property
    def contested(self) -> list[Played]:
        return [game for game in self.games if not game.is_walkover]

    @cached_property
    def contested_half_wins(self) -> int:
        return sum(HALF_WINS[game.verdict] for game in self.contested)


def cards(tournament: Tournament, live: ResultsByRound, rounds: range) -> list[Card]:
    """Of these rounds. `live` has the open rounds' games."""
    games: dict[int, list[Played]] = {team: [] for team in tournament.roster.by_id}
    byes: dict[int, list[int]] = {team: [] for team in games}
    live_scores: dict[int, int] = {}
    is_individual = tournament.settings.is_individual
    for round in tournament.started_rounds[rounds.start - 1 : rounds.stop - 1]:
        for result in map(round.latest(live).of, tournament.games_that_count(round)):
            for side in (Side.NS, Side.EW):
                own = result[side]
                for team in own.members:
                    if is_individual and tournament.rulings.stand_in(team, round.number):
                        continue
                    if team == own.excused and tournament.rulings.may_be_excused(team, round.number):
                        byes[team].append(round.number)
                    elif result.outcome:
                        games[team].append(_played(round.number, result, side))
                    elif not (result.damaged or _is_waiting(round, result)):
                        live_scores[team] = own.score
        for team in round.pairing.byes if round.close and not tournament.is_knockout(round.number) else ():
            byes[team].append(round.number)

    rulings, latest = rulings_in(tournament, rounds), min(rounds.stop, tournament.next_round) - 1

    def card(team: int) -> Card:
        adjustments, tiebreak = rulings.adjustments(team), rulings.tiebreak(team, latest)
        card = Card(
            team,
            tuple(games[team]),
            tuple(byes[team]),
            (),
            live_scores.get(team),
            sum(each.points for each in adjustments),
            sum(each.wins for each in adjustments),
            tiebreak.id if tiebreak else None,
        )
        return (
            _of_person(card, tournament.rulings, range(rounds.start, latest + 1)) if is_individual else card
        )

    return [card(team) for team in games]


def _of_person(card: Card, book: RulingBook, rounds: range) -> Card:
    """A penalty that names a person is on their card alone, and leaves the game as it was for the others."""
    penalties = book.own_penalties(card.team, rounds)
    forfeited = {round for round, step in penalties if step.forfeit}
    games = (
        game._replace(verdict=Verdict.LOSS, by_forfeit=True) if game.round in forfeited else game
        for game in card.games
    )
    adjustment = card.adjustment - sum(step.points for _, step in penalties)
    return replace(card, games=tuple(games), byes=(), sit_outs=card.byes, adjustment=adjustment)


def _is_waiting(round: Round, result: Result) -> bool:
    return round.calling is not None and result.at_table is None


def _played(round: int, result: Result, side: Side) -> Played:
    by_forfeit = result.outcome is not None and result.outcome.ended_by is EndedBy.FORFEIT
    if result.winner is side:
        verdict = Verdict.WIN
    else:
        verdict = Verdict.LOSS if result.winner or by_forfeit else Verdict.TIE
    own, theirs = result[side], result[side.other]
    is_walkover = by_forfeit and not result.hands
    return Played(
        round, theirs.members, verdict, own.score, theirs.score, own.penalty_points, by_forfeit, is_walkover
    )
