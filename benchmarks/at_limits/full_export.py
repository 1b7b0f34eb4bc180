"""An export of 2,048 teams and 10,000 games, with as many hands and cards as fit in an import.

Its hands are written into the archive, since posting them would take minutes. The import audits them all.
"""

from dataclasses import replace
from datetime import timedelta
from itertools import count
from random import Random

from benchmarks.at_limits.scenes import enter
from core.actor import Actor, Role, Stamp
from core.cards import STANDARD_DECK
from core.export.archive import Archive, ArchivedGame
from core.game.game import Game
from core.game.log import Entry, GameLog, HandRecorded
from core.hand import Figures, Hand
from core.limits import MAX_GAMES, MAX_IMPORT_BYTES, MAX_TEAMS
from core.pairing import Match
from core.result import Results
from core.round import Round
from functions.storage import export_file
from functions.storage.export_file import ExportFile
from tests.support.hall import Hall

ROUNDS, HANDS_A_GAME = 10, 7
# Left for the hands that are posted after the import.
ROOM = 150_000
BYTES_FOR_CARDS = 62


def full_export() -> bytes:
    archive = _played(_in_its_last_round())
    spare = MAX_IMPORT_BYTES - ROOM - len(export_file.written(ExportFile.of(archive)))
    dealt = spare // (BYTES_FOR_CARDS * HANDS_A_GAME)
    games = (*map(_with_cards, archive.games[:dealt]), *archive.games[dealt:])
    return export_file.written(ExportFile.of(replace(archive, games=games)))


def _in_its_last_round() -> Archive:
    stages = [{"draw": "manual", "rounds": 1}, {"draw": "random", "rounds": ROUNDS - 1}]
    organizer = Hall().tournament(0, stages=stages, rules={"target": None})
    enter(organizer, MAX_TEAMS)
    tables = range(1, MAX_GAMES - (ROUNDS - 1) * MAX_TEAMS // 2 + 1)
    games = [{"table": table, "ns": 2 * table - 1, "ew": 2 * table} for table in tables]
    organizer.put("/rounds/1/games", {"games": games}).ok()
    for round in range(1, ROUNDS + 1):
        organizer.post(f"/rounds/{round}/start").ok()
        if round < ROUNDS:
            organizer.post(f"/rounds/{round}/close", {"force": True}).ok()
    return export_file.read(organizer.get("/export").ok().content, ExportFile)


def _with_cards(game: ArchivedGame) -> ArchivedGame:
    luck, entries = Random(f"{game.round} {game.log.match.table}"), []
    for entry in game.log.entries:
        assert isinstance(entry.action, HandRecorded)
        # An import does not referee cards again, so any order will do.
        hand = replace(entry.action.hand, plays=tuple(luck.sample(STANDARD_DECK.cards, 52)))
        entries.append(replace(entry, action=HandRecorded(hand)))
    return replace(game, log=replace(game.log, entries=tuple(entries)))


def _played(blank: Archive) -> Archive:
    luck = Random(0)
    times = (blank.tournament.created_at + timedelta(milliseconds=luck.randrange(10**6)) for _ in count())

    def entry(number: int) -> Entry:
        tricks, at = luck.randint(3, 10), next(times)
        ns, ew = Figures((luck.randint(4, 7),), (tricks,)), Figures((luck.randint(4, 7),), (13 - tricks,))
        return Entry(Stamp(Actor(Role.TABLE), at), HandRecorded(Hand(number, ns, ew, None, None, at)))

    def game(round: Round, match: Match) -> Game:
        return Game.of(round, GameLog(match, HANDS_A_GAME, tuple(map(entry, range(1, HANDS_A_GAME + 1)))))

    rounds, logs = [], []
    for round in blank.tournament.rounds:
        games = [game(round, match) for match in round.pairing.matches]
        logs += [ArchivedGame(round.number, each.log) for each in games]
        rounds.append(replace(round, results=round.close and Results(tuple(each.result for each in games))))
    assert len(logs) == MAX_GAMES
    return Archive(replace(blank.tournament, rounds=tuple(rounds)), blank.staff, tuple(logs))
