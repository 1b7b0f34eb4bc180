"""Creating, listing, amending and deleting tournaments."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from core.refusals import InvalidCursor, NotFound
from core.settings import Settings
from core.tournament.drawing import draw_warnings
from core.tournament.lifecycle import finish_tournament
from core.tournament.setup import amend
from core.tournament.tournament import Tournament
from functions.services.auth import ORGANIZER_HOLDER, with_new_token
from functions.services.context import Call
from functions.services.ids import new_tournament_id
from functions.services.result import Answer, Page
from functions.services.runner import Clerk
from functions.storage import keys
from functions.storage.codec import FORMAT
from functions.storage.item_cache import Shelf
from functions.storage.receipts import Done, Receipt, Ticket
from functions.storage.root import Deletion, Root
from functions.storage.unit_of_work import Session
from infra.store.batches import in_batches
from infra.store.port import Delete, Item, Key, Overwrite, Put

PAGE_SIZE = 50


@dataclass(frozen=True)
class Tournaments:
    clerk: Clerk

    def create(self, call: Call, name: str, settings: Settings) -> Answer[str]:
        """Gives the organizer's token."""
        tournament = Tournament(new_tournament_id(), name, self.clerk.now(), settings)
        return self.found(call, Root(tournament))

    def found(self, call: Call, root: Root, items: Sequence[Item] = ()) -> Answer[str]:
        """Write the items, and last the root that makes them a tournament, unless the call is a retry."""
        self.clerk.admit(call)
        ticket, done = Ticket(call), Done(tournament=root.tournament.id)
        store, keep_trying = self.clerk.store, self.clerk.patience.keep_trying
        if items and not keep_trying(partial(store.read, [ticket.key])):
            for batch in in_batches(map(Overwrite, items)):
                keep_trying(partial(store.write, batch))

        def attempt() -> Done:
            shelf = Shelf(self.clerk.store)
            if receipt := shelf.value(ticket.key, Receipt):
                return ticket.answer_from(receipt)
            listed = Put(Item(_listing(root.tournament), 1, FORMAT, root.tournament.id.encode()))
            self.clerk.roots.save(shelf, None, root, [listed, ticket.filed(done, self.clerk.now())])
            return done

        made = keep_trying(attempt)
        return self.clerk.read(
            replace(call, tournament=made.tournament), lambda session: self._token(session, made)
        )

    def page(self, call: Call, after: str | None) -> Page[Tournament]:
        """Oldest first."""
        self.clerk.admit(call)
        if after and not re.fullmatch(r"[0-9]{14}-[a-z0-9]{16}", after):
            raise InvalidCursor("`after` must be the `next` of an earlier page.")

        def attempt() -> Page[Tournament]:
            listed = self.clerk.store.query(keys.DIRECTORY, after=after or "", limit=PAGE_SIZE + 1)
            ids = [item.body.decode() for item in listed[:PAGE_SIZE]]
            shelf = Shelf(self.clerk.store, map(keys.root, ids))
            roots = [loaded.root for id in ids if (loaded := self.clerk.roots.load(shelf, id))]
            following = listed[PAGE_SIZE - 1].key.sort if len(listed) > PAGE_SIZE else None
            return Page([root.tournament for root in roots if not root.deletion], following)

        return self.clerk.patience.keep_trying(attempt)

    def get(self, call: Call) -> Tournament:
        return self.clerk.read(call, lambda session: session.tournament)

    def amend(self, call: Call, name: str | None, change: Callable[[Settings], Settings]) -> Answer[None]:
        def decide(session: Session) -> Done:
            before = session.tournament
            session.tournament = amend(before, name or before.name, change(before.settings), session.now)
            return Done(warnings=draw_warnings(session.tournament))

        return self.clerk.change(call, decide, lambda session, done: Answer.of(session, None, done))

    def finish(self, call: Call) -> Tournament:
        def decide(session: Session) -> None:
            session.tournament = finish_tournament(session.tournament, session.now)

        return self.clerk.change(call, decide, lambda session, done: session.tournament)

    def replace_token(self, call: Call) -> Answer[str]:
        def decide(session: Session) -> None:
            session.root = with_new_token(session.root, ORGANIZER_HOLDER)

        return self.clerk.change(call, decide, self._token)

    def repair(self, call: Call) -> None:
        """Records what is overdue, as any change does, and asks the relay to go over everything again."""

        def decide(session: Session) -> None:
            session.root = replace(session.root, repairs=session.root.repairs + 1)

        self.clerk.change(call, decide, lambda session, done: None)

    def delete(self, call: Call) -> None:
        """Leaves an empty root, which answers 404 at once. The clock erases the rest."""

        def decide(session: Session) -> None:
            old = session.tournament
            tables = {
                round.number: max((0, *round.pairing.by_table, *round.vacated))
                for round in old.started_rounds
            }
            blank = Tournament(old.id, "", old.created_at, old.settings)
            session.root = Root(blank, deletion=Deletion(session.now, tables))
            session.along.append(Delete(_listing(old)))

        self.clerk.admit(call)
        # It was there a moment ago, so this is a retry that finds its own work done.
        with suppress(NotFound):
            self.clerk.change(call, decide, lambda session, done: None)

    def _token(self, session: Session, done: Done) -> Answer[str]:
        return Answer.of(session, self.clerk.access.token(session.root, ORGANIZER_HOLDER), done)


def _listing(tournament: Tournament) -> Key:
    return keys.listing(tournament.id, round(tournament.created_at.timestamp() * 1000))
