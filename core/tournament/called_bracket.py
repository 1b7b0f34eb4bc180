"""The draw of a knockout whose games are called. A game joins its round once its teams are known."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from hashlib import sha256

from core.pairing import Match, Pairing
from core.result import Results
from core.round import BuyBackOffer, Round
from core.stages.bracket import Slot
from core.stages.bracket_match import BracketMatch
from core.stages.called_knockout import CalledKnockout
from core.stages.match_score import NOBODY
from core.tournament.tournament import Tournament


def follow_bracket(tournament: Tournament, now: datetime) -> Tournament:
    """Bring the rounds into line with the results and the rulings. The same object if they already are.

    A freed game or a lapsed offer only adds to what is known, so only the matches that it reaches are
    looked at. Anything else changes the mark, or clears it, and then all are.
    """
    knockout = tournament.knockout()
    if not isinstance(knockout, CalledKnockout) or tournament.finished or knockout.started[-1].ends_stage:
        return tournament
    mark, rounds = _mark(knockout), tournament.rounds[knockout.plan.first - 1 :]
    lapsed = [offer for offer in knockout.offers.values() if offer.until <= now]
    if lapsed:
        running = tuple(offer for offer in knockout.offers.values() if offer.until > now)
        knockout = replace(knockout, started=[replace(rounds[0], buy_backs=running), *knockout.started[1:]])
    is_afresh = any(round.drawn_for != mark for round in rounds)
    if is_afresh:
        matches = knockout.matches
    else:
        sources = [*_with_new_results(knockout), *(knockout.bracket.by_id[offer.slot] for offer in lapsed)]
        matches = _reached_from(knockout, sources)
    if not matches:
        return tournament
    drawing = _Drawing(tournament, knockout, [] if is_afresh else rounds)
    for match in matches:
        drawing.add(match, now)
    return drawing.finished(mark, now)


def first_misfit(tournament: Tournament) -> Match | None:
    """A game whose teams are not those that the seeds and the results send to it."""
    knockout = tournament.knockout()
    if not isinstance(knockout, CalledKnockout):
        return None
    rounds = tournament.rounds[knockout.plan.first - 1 :]
    return next(
        (game for each in rounds for game in each.pairing.matches if not knockout.fits(game, each)), None
    )


def _mark(knockout: CalledKnockout) -> str:
    stage, book = knockout.plan.stage, knockout.rulings
    shape = (knockout.bracket, stage.buy_back_until, stage.buy_back_seconds > 0)
    basis = (shape, knockout.seeds, sorted(book.departed), sorted(book.bought_back))
    return sha256(ascii(basis).encode()).hexdigest()[:16]


def _with_new_results(knockout: CalledKnockout) -> Iterator[Slot]:
    """The slots whose latest game has been freed, and has led neither to a defeat nor to another game."""
    for own in range(1, knockout.current_round + 1):
        rounds, beaten = knockout.rounds_of(own), knockout.beaten_in(own)
        for round, following in zip(rounds, [*rounds[1:], None], strict=True):
            playing_on = following.pairing.by_team if following else {}
            for result in [each for each in round.known.games if each.freed_at]:
                ns, ew = result.ns.team, result.ew.team
                if not (ns in beaten or ew in beaten or ns in playing_on):
                    yield knockout.slot_of(Match(result.table, ns, ew), round)


def _reached_from(knockout: CalledKnockout, slots: list[Slot]) -> list[BracketMatch]:
    """Their matches, and those that they send a team to, through any byes."""
    reached: dict[str, BracketMatch] = {}
    while slots:
        if (slot := slots.pop()).id not in reached:
            match = reached[slot.id] = knockout.match(slot.id)
            slots += knockout.bracket.fed_by(slot) if match.winner is not None else ()
    return list(reached.values())


class _Drawing:
    """What the stage's rounds are to hold, by their numbers: that of `kept`, and then of each match added."""

    def __init__(self, tournament: Tournament, knockout: CalledKnockout, kept: Sequence[Round]) -> None:
        self._tournament, self._knockout = tournament, knockout
        self._rounds = {round.number: round for round in tournament.rounds[knockout.plan.first - 1 :]}
        self._kept = {round.number: round for round in kept}
        self._games: dict[int, list[Match]] = defaultdict(list)
        self._byes: dict[int, list[int]] = defaultdict(list)
        self._beaten: dict[int, list[int]] = defaultdict(list)
        self._offers = dict(knockout.offers) if kept else {}

    def add(self, match: BracketMatch, now: datetime) -> None:
        knockout, slot = self._knockout, match.slot
        if None in match.teams or not match.is_needed:
            return
        first = knockout.number_of(slot.round)
        for number in range(first, first + self._games_due(match)):
            round = self._rounds.get(number)
            table = knockout.table_for(slot, round) if round else knockout.bracket.numbers[slot.id]
            self._games[number].append(Match(table, *match.present))
        if NOBODY in match.teams:
            self._byes[first] += match.present
        losers = [team for team in match.present if match.winner not in (None, team)]
        self._beaten[first] += (*match.missing, *losers)
        if match.loser and knockout.has_offer(match):
            until = now + timedelta(seconds=knockout.plan.stage.buy_back_seconds)
            new = BuyBackOffer(match.loser, slot.id, until)
            self._offers[match.loser] = knockout.offers.get(match.loser, new)

    def finished(self, mark: str, now: datetime) -> Tournament:
        """Rounds are drawn as far as the last that holds anything."""
        tournament, first = self._tournament, self._knockout.plan.first
        held = (self._games, self._byes, self._beaten)
        in_use = [*self._kept, *(number for each in held for number in each if each[number])]
        last = max(tournament.next_round - 1, *in_use, 0)
        tournament = tournament.without_rounds_after(last)
        for number in range(first, last + 1):
            old = self._rounds.get(number)
            new = self._round(number, old, mark)
            if old is None or (new.pairing, new.rules) != (old.pairing, old.rules):
                tournament = tournament.with_changed_round(new, "round.drawn", now)
            elif new != old:
                tournament = tournament.with_round(new)
        return tournament

    def _games_due(self, match: BracketMatch) -> int:
        """Those that have begun and, if they have all ended and settled nothing, the next."""
        if not (score := match.score):
            return 0
        begun = len(self._knockout.games_begun(match.slot))
        have_ended = all(leg.result.outcome for leg in score.legs) and not score.level_game
        has_room = begun < self._knockout.bracket.lengths[match.slot.round - 1]
        return max(begun + (match.needs_another_game and have_ended and has_room), 1)

    def _round(self, number: int, old: Round | None, mark: str) -> Round:
        tournament, kept = self._tournament, self._kept.get(number)
        round = old or Round(
            number,
            tournament.dropped_version,
            self._knockout.started[0].seed,
            Pairing(),
            tournament.rules_for(number),
        )
        if not (round.has_started or kept):
            round = replace(
                round, bracket_round=self._knockout.round_due(number), rules=tournament.rules_for(number)
            )
        if number == self._knockout.plan.first:
            round = replace(round, buy_backs=tuple(self._offers.values()))
        beaten = _merged(kept.beaten if kept else (), self._beaten[number])
        round = replace(round, drawn_for=mark, beaten=beaten)
        return round if round.close else self._paired(round, kept.pairing if kept else Pairing())

    def _paired(self, round: Round, kept: Pairing) -> Round:
        added = [game for game in self._games[round.number] if game.table not in kept.by_table]
        byes = _merged(kept.byes, self._byes[round.number])
        if kept is round.pairing and not added and byes == kept.byes:
            return round
        games = (*kept.matches, *added)
        if kept is not round.pairing:
            round, games = self._without_games_gone(round, games)
        pairing = Pairing(tuple(sorted(games, key=lambda game: game.table)), byes)
        return round if pairing == round.pairing else replace(round, pairing=pairing)

    def _without_games_gone(self, round: Round, games: Sequence[Match]) -> tuple[Round, tuple[Match, ...]]:
        """One that was sent back has a log, so other teams in its slot get a new game with another number."""
        gone = {game.table for game in set(round.pairing.matches).difference(games)}
        if not (gone := gone & round.noted.by_table.keys()):
            return round, tuple(games)
        noted = Results(tuple(result for result in round.noted.games if result.table not in gone))
        round = replace(round, noted=noted, vacated=_merged(round.vacated, gone))
        knockout = self._knockout
        return round, tuple(
            replace(game, table=knockout.table_for(knockout.slot_of(game, round), round)) for game in games
        )


def _merged(old: tuple[int, ...], new: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({*old, *new})) if new else old
