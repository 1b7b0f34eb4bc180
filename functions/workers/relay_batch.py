"""One step of the relay: the events not yet in the feed, and the transaction that puts them there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from core.events import Event
from core.game.extra_time import expiry_due
from core.game.game import Game
from functions.storage import keys
from functions.storage.cloud_events import cloud_event
from functions.storage.codec import item_of
from functions.storage.feed import EVENTS_A_PAGE, FeedPage, head_of
from functions.storage.keys import Seating
from functions.storage.live_results import on_the_board, posting
from functions.storage.root import News
from functions.storage.unit_of_work import Session
from infra.failures import Conflict
from infra.store.port import Key, Put
from infra.timers.port import Timer

# With the one item that crosses either line, the pages and the counts still fit in a transaction.
EVENTS_A_STEP = 2_000
SECTIONS_A_STEP = 40
NEWS_A_READ = 100


@dataclass(frozen=True, slots=True)
class Seen:
    """For one round and section of the room, how many of each table's events the feed holds."""

    counts: dict[int, int] = field(default_factory=dict)


def keys_to_read(tournament: str, seatings: Iterable[Seating]) -> list[Key]:
    of_games = (
        key for each in seatings for key in (keys.game(tournament, each), keys.seen(tournament, each))
    )
    return [
        keys.feed_head(tournament),
        keys.board(tournament),
        keys.published(tournament),
        *dict.fromkeys(of_games),
    ]


class Intake:
    """Counts what it has taken from each item, so a replay adds nothing and a gap is filled."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._id = session.tournament.id
        self._found: list[tuple[str, Event]] = []
        self._seen: dict[Key, dict[int, int]] = {}
        self._games: list[Game] = []
        self.head = head_of(session)
        if self.head.news > session.root.news:
            raise Conflict("The root changed while it and the feed were being read.")

    @property
    def is_full(self) -> bool:
        return len(self._found) >= EVENTS_A_STEP or len(self._seen) >= SECTIONS_A_STEP

    def take_news(self) -> None:
        shelf = self._session.shelf
        numbers = range(self.head.news + 1, self._session.root.news + 1)
        for index, number in enumerate(numbers):
            if self.is_full:
                return
            if index % NEWS_A_READ == 0:
                shelf.fetch(keys.news(self._id, each) for each in numbers[index : index + NEWS_A_READ])
            news = shelf.value(keys.news(self._id, number), News)
            if news is None:
                raise Conflict("The root was read before its news was there.")
            self._found += [(f"t{number}-{place}", event) for place, event in enumerate(news.events, 1)]
            self.head = replace(self.head, news=number)

    def take_game(self, seating: Seating) -> None:
        log = self._session.log_at(seating)
        if log is None:
            return
        (round, table), events = seating, log.events
        section = keys.seen(self._id, seating)
        if section not in self._seen:
            self._seen[section] = dict(self._stored_seen(section).counts)
        taken = self._seen[section].get(table, 0)
        self._found += [
            (f"r{round}-g{table}-{n}", event) for n, event in enumerate(events[taken:], taken + 1)
        ]
        self._seen[section][table] = max(taken, len(events))
        self._games.append(Game(self._session.tournament.round(round), log))

    def table_timers(self) -> set[Timer]:
        """For tables with extra time: when it is granted, and at the round's expiry, which may have moved."""
        dues = {Seating(game.round.number, game.table): expiry_due(game) for game in self._games}
        round = self._session.tournament.open_round
        if round and any(event.type == "round.expired" for _, event in self._found):
            results = on_the_board(self._session, round.number)
            extended = (result for result in results.games if result.extra_time)
            dues = {
                Seating(round.number, result.table): round.deadline_of(result) for result in extended
            } | dues
        return {Timer(self._id, due, *seating) for seating, due in dues.items() if due}

    def end_repair(self, number: int) -> None:
        """Any timer may have been lost, so none counts as armed."""
        self.head = replace(self.head, armed=(), repairs=max(number, self.head.repairs))

    def commit(self) -> None:
        shelf = self._session.shelf
        pages = self._pages()
        puts = [*pages, *self._seen_changes(), *self._board_changes()]
        head = replace(self.head, pages=self.head.pages + len(pages), armed=self._session.root.wakeups)
        if puts or head != head_of(self._session):
            puts.append(shelf.put(keys.feed_head(self._id), head))
            shelf.store.write(puts)
            shelf.note(puts)

    def _pages(self) -> list[Put]:
        in_order = sorted(self._found, key=lambda found: found[1].at)
        events = [cloud_event(self._session.tournament, serial, event) for serial, event in in_order]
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

    def _stored_seen(self, section: Key) -> Seen:
        return self._session.shelf.value(section, Seen) or Seen()

    def _seen_changes(self) -> list[Put]:
        return [
            self._session.shelf.put(section, Seen(counts))
            for section, counts in self._seen.items()
            if counts != self._stored_seen(section).counts
        ]

    def _board_changes(self) -> Sequence[Put]:
        live = [game for game in self._games if game.round.is_open]
        return posting(self._session, live[0].round.number, [game.result for game in live]) if live else []
