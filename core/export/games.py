"""Whether an archive's games agree with its pairings, its results and its book of rulings."""

from collections.abc import Iterable
from itertools import dropwhile

from core.export.archive import Archive
from core.export.contradiction import Contradiction, are_distinct, require
from core.game import log
from core.game.checks import check_is_next
from core.game.game import Game
from core.game.log import Action, GameLog, Ruled
from core.game.record import Record
from core.game.terms import Forfeit, PaperResult, Penalty
from core.legality import check_bids, check_hand
from core.refusals import Invalid, Refusal
from core.result import Result
from core.round import Round
from core.settings import Rules
from core.tournament.rulings import Ruling, RulingBook

# A round and a table.
Place = tuple[int | None, int | None]


def audit_games(archive: Archive, ever_entered: set[int]) -> None:
    book = archive.tournament.rulings
    rounds = {round.number: round for round in archive.tournament.started_rounds}
    # Logs, not games: ten thousand score sheets at once would take more memory than the file does.
    logs: dict[Place, GameLog] = {}
    standing: dict[Place, set[int]] = {}
    for each in archive.games:
        table = each.log.match.table
        where = f"the game in round {each.round} at table {table}"
        require(each.round in rounds, f"{where} is in no round that has started")
        require((each.round, table) not in logs, f"{where} is there twice")
        logs[each.round, table] = each.log
        round = rounds[each.round]
        require(_is_seated(round, each.log, ever_entered), f"{where} is not in that round's pairing")
        standing[each.round, table] = {
            ruled.ruling for ruled in _audited(round, each.log, book, where).rulings
        }
    for round in rounds.values():
        _audit_results(round, logs)
    _audit_tables(archive)
    for ruling in book.rulings:
        on = (ruling.round, ruling.table)
        if not (ruling.is_on_team or _outlives_its_game(ruling, logs.get(on))):
            stands = ruling.id in standing[on] if on in standing else None
            require(stands == (ruling.taken_back is None), f"ruling {ruling.id} and its game's log disagree")


def _outlives_its_game(ruling: Ruling, game: GameLog | None) -> bool:
    """A penalty that disqualifies stays in force when its table is given to others."""
    if not (game and isinstance(ruling.terms, Penalty) and ruling.takes_team_out):
        return False
    given = Ruled(ruling.id, ruling.terms)
    since = dropwhile(lambda action: action != given, (entry.action for entry in game.entries))
    return any(isinstance(action, log.Reseated) for action in since)


def _audit_tables(archive: Archive) -> None:
    if archive.tournament.called_stage:
        clash = clash_among(archive.live_games)
        require(not clash, clash)


def clash_among(games: Iterable[Game]) -> str:
    """What keeps these games from all being where they say that they are, if anything does."""
    playing = [game.result for game in games if game.result.is_at_table]
    if not are_distinct([result.at_table for result in playing]):
        return "two games are at one table"
    teams = [team for result in playing for team in result.entrants]
    return "" if are_distinct(teams) else "a team is at two tables"


def _is_seated(round: Round, game: GameLog, ever_entered: set[int]) -> bool:
    actions = (entry.action for entry in game.entries)
    moves = [action.match for action in actions if isinstance(action, log.Reseated)]
    if any(not ever_entered.issuperset(match.entrants) for match in (game.match, *moves) if match):
        return False
    if game.match.table in round.vacated:
        return True
    return round.pairing.by_table.get(game.match.table) == game.match


def _audited(round: Round, game: GameLog, book: RulingBook, where: str) -> Record:
    require(game.version >= len(game.entries), f"{where} has more entries than versions")
    record = Record()
    for place, entry in enumerate(game.entries, 1):
        require(not entry.events, "it holds events")
        try:
            _check_follows(record, entry.action, round.rules)
            _check_calling(record, entry.action, round)
            if isinstance(entry.action, Ruled):
                _check_booked(entry.action, round, game, book)
            if isinstance(entry.action, log.RecordLost) and entry.action.result:
                _check_kept(entry.action.result, round, game)
        except Refusal as fault:
            raise Contradiction(f"entry {place} of {where} is wrong. {fault.detail.rstrip('.')}") from None
        record = record.after(entry.action)
    return record


def _check_follows(record: Record, action: Action, rules: Rules) -> None:
    match action:
        case log.HandRecorded(hand):
            check_is_next(record, hand.number)
            check_hand(hand, rules)
        case log.BidsPlaced(hand):
            check_is_next(record, hand.number)
            check_bids(hand, rules)
        case log.HandCorrected(hand):
            if hand.number >= record.next_hand:
                raise Invalid(f"There is no hand {hand.number} to correct.")
            check_hand(hand, rules)
        case log.HandAgreed(number) if number >= record.next_hand:
            raise Invalid(f"There is no hand {number} to agree with.")
        case log.HandStruck(number) if number >= len(record.hands):
            raise Invalid(f"Hand {number} is not an earlier hand, so it cannot be struck.")
        case log.HandRemoved(number) if number != len(record.hands):
            raise Invalid(f"Hand {number} is not the last, so it cannot be removed.")


def _check_calling(record: Record, action: Action, round: Round) -> None:
    if not isinstance(action, log.Called | log.SentBack | log.TableFreed | log.ClockReached):
        return
    if round.calling is None:
        raise Invalid("This round's games are not called to tables.")
    place, changes = record.place, len(round.calling.changes)
    match action:
        case log.Called(_, sitting) if place.freed_at or place.sitting not in (None, sitting):
            raise Invalid("A game keeps its clock until it goes back to the queue.")
        case log.Called(_, sitting) if sitting.first_change > changes or sitting.end_of_changes is not None:
            raise Invalid("The game's clock does not fit its round's.")
        case log.Called(_, sitting) if (sitting.starts_at - sitting.called_at).days != 0:
            raise Invalid("A game's clock starts after its call, and within a day of it.")


def _check_booked(ruled: Ruled, round: Round, game: GameLog, book: RulingBook) -> None:
    if ruled.is_from_table:
        if not (isinstance(ruled.terms, PaperResult) and ruled.terms.keep_penalties):
            raise Invalid("A table can give only a result, which keeps the penalties.")
        return
    ruling = book.ruling(ruled.ruling)
    is_departure = ruling.takes_team_out and isinstance(ruled.terms, Forfeit)
    as_logged = (ruled.terms, round.number, game.match.table)
    if not is_departure and (ruling.terms, ruling.round, ruling.table) != as_logged:
        raise Invalid(f"Ruling {ruling.id} says something else in the list of rulings.")


def _check_kept(result: Result, round: Round, game: GameLog) -> None:
    is_its_own = result.is_of(game.match) and result.table == game.match.table
    if not ((round.close or (round.calling and result.freed)) and result.outcome and is_its_own):
        raise Invalid("Only a settled game keeps its result when damaged, and that must be its own.")


def _audit_results(round: Round, logs: dict[Place, GameLog]) -> None:
    if round.results is None:
        return
    for match in round.pairing.matches:
        game = Game.of(round, logs.get((round.number, match.table)) or GameLog(match))
        require(
            round.results.by_table.get(match.table) == game.result,
            f"the result in round {round.number} at table {match.table} is not that of its game",
        )
    require(
        len(round.results.games) == len(round.pairing.matches),
        f"round {round.number} has more results than games",
    )
