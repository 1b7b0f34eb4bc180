"""The routine that every use case follows: load, admit, decide, commit, and on a conflict start again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from typing import TypeVar

from core.actor import Actor
from core.game.game import Game
from core.refusals import Busy, NotFound, Refusal, Stale
from core.tournament.timing import catch_up
from functions.services.auth import Access, tournament_named_in
from functions.services.context import Call
from functions.services.ids import is_tournament_id
from functions.services.retries import Patience
from functions.storage import keys
from functions.storage.item_cache import Shelf
from functions.storage.keys import Seating
from functions.storage.receipts import Done, Receipt, Ticket
from functions.storage.repository import Roots
from functions.storage.unit_of_work import GameFile, Session
from infra.failures import Conflict
from infra.store.port import Key, Store

T = TypeVar("T")


@dataclass(frozen=True)
class Clerk:
    store: Store
    access: Access
    now: Callable[[], datetime]
    patience: Patience
    roots: Roots = field(default_factory=Roots)

    def open(self, id: str, also: Iterable[Key] = ()) -> Session | None:
        """A session on the tournament, deleted or not. `also` is read in the same call as its root."""
        if not is_tournament_id(id):
            return None
        shelf = Shelf(self.store, [keys.root(id), *also])
        loaded = self.roots.load(shelf, id)
        return Session(shelf, self.roots, loaded, self.now()) if loaded else None

    def admit(self, call: Call) -> Actor:
        """Check the token alone. Outside any tournament, it is checked against the one that it names."""
        if call.tournament:
            return self.read(call, lambda session: session.caller)

        # Even the admin key may need another try, since a cold function has yet to fetch it.
        def attempt() -> Actor:
            if call.token is None or self.access.is_admin_key(call.token):
                return self.access.admit(call, None)
            session = self.open(tournament_named_in(call.token))
            return self.access.admit(call, session.root if session and not session.root.deletion else None)

        return self.patience.keep_trying(attempt)

    def read(self, call: Call, look: Callable[[Session], T], also: Iterable[Key] = ()) -> T:
        def attempt() -> T:
            session = self._existing(call, also)
            session.caller = self.access.admit(call, session.root)
            return look(session)

        return self.patience.keep_trying(attempt)

    def change(
        self, call: Call, decide: Callable[[Session], Done | None], show: Callable[[Session, Done], T]
    ) -> T:
        """A change to the tournament. No two interleave, since each commits on the root's version."""

        def settle_and_decide(session: Session) -> Done | None:
            self.settle(session)
            return decide(session)

        return self._write(call, settle_and_decide, show, game=None)

    def change_game(
        self, call: Call, decide: Callable[[Session, Game], Done | None], show: Callable[[Session, Done], T]
    ) -> T:
        """A change to the game that the call names: one read, and one write."""

        def decide_unless_closing(session: Session) -> Done | None:
            if session.root.closing:
                raise Busy("A round is being closed. Send the same request again in a moment.")
            game = session.game(call.round, call.table)
            if call.if_match is not None and game.log.version not in call.if_match:
                raise Stale("The game has changed since you read it. Read it again first.")
            return decide(session, game)

        game = keys.game(call.tournament, Seating(call.round, call.table))
        return self._write(call, decide_unless_closing, show, game)

    def settle(self, session: Session) -> None:
        """Do what is overdue: a close that was cut short, and a deadline that has passed unrecorded."""
        if session.root.closing:
            # Imported here, since it brings in the draw, which no hand needs.
            from functions.services.closing import take_up

            take_up(session, session.root.closing)
            raise Conflict("The games have changed under this session.")
        session.tournament = catch_up(session.tournament, session.now)

    def _write(
        self,
        call: Call,
        decide: Callable[[Session], Done | None],
        show: Callable[[Session, Done], T],
        game: Key | None,
    ) -> T:
        ticket, attempts = Ticket(call), count()

        def attempt() -> T:
            may_have_receipt = next(attempts) > 0 or call.retry is not None
            session = self._existing(call, [key for key in (game, may_have_receipt and ticket.key) if key])
            receipt = _receipt(session, ticket, game) if may_have_receipt else None
            if receipt:
                return show(*self._replay(ticket, receipt, game))
            try:
                session.caller = self.access.admit(call, session.root)
                done = decide(session) or Done()
            except Refusal:
                # A batch read is no snapshot: this may be refused only because its twin has just succeeded.
                if may_have_receipt and self.store.read([ticket.key]):
                    raise Conflict("The receipt arrived during the read.") from None
                raise
            session.commit(ticket, done)
            return show(session, done)

        return self.patience.keep_trying(attempt)

    def _replay(self, ticket: Ticket, receipt: Receipt, game: Key | None) -> tuple[Session, Done]:
        # Read again, since the root and the game that came with the receipt may be from before its write.
        session = self._existing(ticket.call, [game] if game else [])
        # Its own earlier attempt was admitted, and may have replaced the very token that it carries.
        if receipt.request != ticket.request:
            session.caller = self.access.admit(ticket.call, session.root)
        return session, ticket.answer_from(receipt)

    def _existing(self, call: Call, also: Iterable[Key]) -> Session:
        session = self.open(call.tournament, also)
        if session is None or session.root.deletion:
            raise NotFound("There is no such tournament.")
        return session


def _receipt(session: Session, ticket: Ticket, game: Key | None) -> Receipt | None:
    file = session.shelf.value(game, GameFile) if game else None
    in_game = (
        receipt for receipt in (file.receipts if file else ()) if receipt.retry.key == ticket.retry.key
    )
    return next(in_game, None) or session.shelf.value(ticket.key, Receipt)
