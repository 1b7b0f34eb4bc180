"""One step of the relay: the events not yet in the feed, and the transaction that puts them there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from core.events import Event, GameEvent, RoundEvent
from core.game.buzzer import announcements_due, buzzers_of
from core.game.game import Game, results_by_round
from core.game.turnover import frees_at, is_reopened
from functions.storage import keys
from functions.storage.cloud_events import cloud_event
from functions.storage.codec import item_of
from functions.storage.feed import EVENTS_A_PAGE, FeedPage, head_of
from functions.storage.hall import due_games
from functions.storage.keys import GameId
from functions.storage.live_results import changes_to_store, relayed_results
from functions.storage.root import Outbox
from functions.storage.unit_of_work import UnitOfWork
from infra.failures import Conflict
from infra.store.port import Key, Put
from infra.timers.port import Timer, for_times

# With the one item that crosses either line, the pages and the counts still fit in a transaction.
EVENTS_A_STEP = 2_000
SECTIONS_A_STEP = 40
OUTBOX_ITEMS_A_READ = 100

# A correction or a penalty can open a game again.
_MAY_MOVE_A_DEADLINE = {
    *("game.called", "game.extended", "game.corrected", "game.penalized"),
    *("round.resumed", "round.extended", "round.expired"),
}


@dataclass(frozen=True, slots=True)
class RelayedCounts:
    """For one round and section of the room, the number of each table's last event in the feed."""

    counts: dict[int, int] = field(default_factory=dict)


def keys_to_read(tournament: str, game_ids: Iterable[GameId]) -> list[Key]:
    of_games = (
        key
        for each in game_ids
        for key in (keys.game(tournament, each), keys.relayed_counts(tournament, each))
    )
    return [
        keys.feed_head(tournament),
        keys.live_results(tournament),
        keys.published(tournament),
        *dict.fromkeys(of_games),
    ]


class RelayBatch:
    """Counts what it has taken from each item, so a replay adds nothing and a gap is filled."""

    def __init__(self, uow: UnitOfWork) -> None:
        self._uow = uow
        self._id = uow.tournament.id
        self._found: list[tuple[str, Event]] = []
        self._counts: dict[Key, dict[int, int]] = {}
        self._games: list[Game] = []
        self.head = head_of(uow)
        if self.head.news > uow.root.news:
            raise Conflict("The root changed while it and the feed were being read.")

    @property
    def is_full(self) -> bool:
        return len(self._found) >= EVENTS_A_STEP or len(self._counts) >= SECTIONS_A_STEP

    def take_outbox(self) -> None:
        cache = self._uow.items
        numbers = range(self.head.news + 1, self._uow.root.news + 1)
        for index, number in enumerate(numbers):
            if self.is_full:
                return
            if index % OUTBOX_ITEMS_A_READ == 0:
                cache.fetch(
                    keys.outbox(self._id, each) for each in numbers[index : index + OUTBOX_ITEMS_A_READ]
                )
            news = cache.value(keys.outbox(self._id, number), Outbox)
            if news is None:
                raise Conflict("The root was read before its outbox item was there.")
            self._found += [(f"t{number}-{place}", event) for place, event in enumerate(news.events, 1)]
            self.head = replace(self.head, news=number)

    def take_game(self, game_id: GameId) -> None:
        log = self._uow.log_at(game_id)
        if log is None:
            return
        round, table = game_id
        section = keys.relayed_counts(self._id, game_id)
        if section not in self._counts:
            self._counts[section] = dict(self._stored_counts(section).counts)
        taken = self._counts[section].get(table, 0)
        fresh = {n: event for n, event in enumerate(log.events, log.first_event_number) if n > taken}
        self._found += [(f"r{round}-g{table}-{n}", event) for n, event in fresh.items()]
        self._counts[section][table] = max(fresh, default=taken)
        game = Game.of(self._uow.tournament.round(round), log)
        # The public keeps the last score that was relayed before the damage.
        if not game.record.is_damaged:
            self._games.append(game)

    def table_timers(self, is_repair: bool) -> set[Timer]:
        """For the games with a clock of their own, whenever its deadline may have moved. Never for a hand."""
        events = [event for _, event in self._found if event.type in _MAY_MOVE_A_DEADLINE]
        moved = {GameId(each.round, each.table) for each in events if isinstance(each, GameEvent)}
        rounds = {each.round for each in events if isinstance(each, RoundEvent)}
        dues = self._relayed_buzzers(rounds) | {
            GameId.of(game): announcements_due(game)
            for game in self._games
            if is_repair or game.round.number in rounds or GameId.of(game) in moved
        }
        return {Timer(self._id, due, *game_id) for game_id, times in dues.items() for due in times}

    def _relayed_buzzers(self, numbers: set[int]) -> dict[GameId, list[datetime]]:
        """From the live results, so as not to read every game."""
        rounds = [round for round in self._uow.tournament.open_rounds if round.number in numbers]
        results = relayed_results(self._uow, [round.number for round in rounds]) if rounds else {}
        # A game's last two are the warning and the buzzer of its present deadline.
        return {
            GameId(round.number, result.table): [each.at for each in buzzers_of(round, result)[-2:]]
            for round in rounds
            for result in results[round.number].games
        }

    @property
    def has_new_root_to_call_for(self) -> bool:
        """The request that changed it takes a step of calling too, but that step may have failed."""
        return bool(self._uow.tournament.called_stage) and due_games(self._uow).as_of < self._uow.version

    def calling_timers(self) -> list[Timer]:
        """For the games that are to be freed or sent back. Those that end together share one."""
        now = self._uow.now
        games = (game for game in self._games if game.round.calling and game.round.is_open)
        dues = (now if is_reopened(game) else frees_at(game) for game in games)
        return for_times(self._id, (max(due, now) for due in dues if due))

    def end_repair(self, number: int) -> None:
        """Any timer may have been lost, so none counts as armed."""
        self.head = replace(self.head, armed=(), repairs=max(number, self.head.repairs))

    def commit(self) -> None:
        cache = self._uow.items
        pages = self._pages()
        puts = [*pages, *self._count_changes(), *self._result_changes(), *self._due_changes()]
        head = replace(self.head, pages=self.head.pages + len(pages), armed=self._uow.root.wakeups)
        if puts or head != head_of(self._uow):
            puts.append(cache.put(keys.feed_head(self._id), head))
            cache.write(puts)

    def _pages(self) -> list[Put]:
        in_order = sorted(self._found, key=lambda found: found[1].at)
        events = [cloud_event(self._uow.tournament, serial, event) for serial, event in in_order]
        starts = range(0, len(events), EVENTS_A_PAGE)
        return [
            Put(
                item_of(
                    keys.feed_page(self._id, number),
                    1,
                    FeedPage(tuple(events[start : start + EVENTS_A_PAGE])),
                )
            )
            for number, start in enumerate(starts, self.head.pages + 1)
        ]

    def _stored_counts(self, section: Key) -> RelayedCounts:
        # If they are damaged, events are repeated under the ids that they had, which loses none.
        return self._uow.items.value_if_intact(section, RelayedCounts) or RelayedCounts()

    def _count_changes(self) -> list[Put]:
        return [
            self._uow.items.put(section, RelayedCounts(counts))
            for section, counts in self._counts.items()
            if counts != self._stored_counts(section).counts
        ]

    def _result_changes(self) -> Sequence[Put]:
        return changes_to_store(
            self._uow, results_by_round(game for game in self._games if game.round.is_open)
        )

    def _due_changes(self) -> list[Put]:
        uow = self._uow
        if not uow.tournament.called_stage:
            return []
        listed = replace(due_games(uow).after(self._games, uow.tournament), as_of=uow.version)
        return [] if listed == due_games(uow) else [uow.items.put(keys.due_games(self._id), listed)]
