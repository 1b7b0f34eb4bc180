"""The routine that every use case follows: load, authorize, decide, commit, and on a conflict start again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count
from typing import TypeVar

from core.actor import Actor, Role
from core.game.game import Game
from core.notice import Notice
from core.refusals import Busy, NotFound, Refusal
from core.tournament.timing import catch_up
from core.tournament.tournament import Tournament
from core.tournament.visibility import Visibility
from functions.services.auth import Tokens, season_named_in, tournament_named_in
from functions.services.execution.context import RequestContext
from functions.services.execution.retries import RetryPolicy
from functions.services.ids import is_tournament_id
from functions.storage import keys
from functions.storage.item_cache import ItemCache
from functions.storage.keys import GameId
from functions.storage.read_cache import ReadCache
from functions.storage.receipts import IdempotentRequest, Receipt, WriteResult
from functions.storage.repository import TournamentRepository
from functions.storage.season_token import SeasonToken
from functions.storage.unit_of_work import UnitOfWork
from infra.failures import Conflict
from infra.store.port import Key, Store

T = TypeVar("T")
# A refusal that is returned, not raised, is told after the changes are committed, as for a held hand.
Decision = WriteResult | Refusal | None
# Further warnings, of the tournament as it stands once all that follows from a change is done.
Review = Callable[[Tournament], Iterable[Notice]]

# Of those who write one item at once, only one succeeds at a time.
_ATTEMPTS_IN_A_CROWD = 200


class NotQuick(BaseException):
    """Nothing was written, and the request is for a worker. It is no failure, so no handler may catch it."""


@dataclass(frozen=True)
class CommandRunner:
    store: Store
    tokens: Tokens
    now: Callable[[], datetime]
    retries: RetryPolicy = field(default_factory=RetryPolicy)
    repository: TournamentRepository = field(default_factory=TournamentRepository)
    read_cache: ReadCache = field(default_factory=ReadCache)
    # On a laptop's event loop, where every table would wait for anything slow.
    quick_only: bool = False

    def open(self, id: str, also: Iterable[Key] = ()) -> UnitOfWork | None:
        """A unit of work on the tournament, deleted or not. `also` is read in the same call as its root."""
        if not is_tournament_id(id):
            return None
        cache = ItemCache(self.store, [keys.root(id), *also])
        loaded = self.repository.load(cache, id)
        return UnitOfWork(cache, self.repository, self.read_cache, loaded, self.now()) if loaded else None

    def authorize(self, context: RequestContext) -> Actor:
        """Check the token alone. If the address names nothing, against what the token itself names."""
        if context.tournament:
            return self.read(context, lambda uow: uow.caller)

        # Even the admin key may need another try, since a cold function has yet to fetch it.
        def attempt() -> Actor:
            if context.season:
                if not (season := self._season_token(context.season)):
                    raise NotFound("There is no such season.")
                return self.tokens.authorize(context, None, season)
            if named := season_named_in(context.token):
                return self.tokens.authorize(context, None, self._season_token(named))
            if context.token is None or self.tokens.is_admin_key(context.token):
                return self.tokens.authorize(context, None)
            uow = self.open(tournament_named_in(context.token))
            return self.tokens.authorize(context, uow.root if uow and not uow.root.deletion else None)

        return self.retries.keep_trying(attempt)

    def read(self, context: RequestContext, look: Callable[[UnitOfWork], T], also: Iterable[Key] = ()) -> T:
        def attempt() -> T:
            uow = self._existing(context, also)
            uow.caller = self._caller(context, uow)
            return look(uow)

        return self.retries.keep_trying(attempt)

    def change(
        self,
        context: RequestContext,
        decide: Callable[[UnitOfWork], Decision],
        show: Callable[[UnitOfWork, WriteResult], T],
        review: Review | None = None,
    ) -> T:
        """A change to the tournament. No two interleave, since each commits on the root's version."""

        def settle_and_decide(uow: UnitOfWork) -> Decision:
            if uow.tournament.called_stage:
                # Read before any game is, so that a call made after that fails this change's commit.
                uow.items.fetch([keys.hall(context.tournament)])
            self.settle(uow)
            return _with_signups(context, uow, decide, review)

        return self._write(context, settle_and_decide, show, also=[keys.signup_inbox(context.tournament)])

    def change_inbox(
        self,
        context: RequestContext,
        decide: Callable[[UnitOfWork], Decision],
        show: Callable[[UnitOfWork, WriteResult], T],
    ) -> T:
        """A change that writes the inbox of sign-ups, and not the root."""
        patient = replace(self, retries=replace(self.retries, attempts=_ATTEMPTS_IN_A_CROWD))
        return patient._write(context, decide, show, also=[keys.signup_inbox(context.tournament)])

    def change_game(
        self,
        context: RequestContext,
        decide: Callable[[UnitOfWork, Game], Decision],
        show: Callable[[UnitOfWork, WriteResult], T],
    ) -> T:
        """A change to the game that the request names: one read, and one write."""

        def decide_unless_closing(uow: UnitOfWork) -> Decision:
            closing, before = uow.root.closing, uow.tournament
            if not (closing and closing.round == context.round):
                done = with_consequences(context, uow, decide_as_on_arrival)
                # Other rounds play on, but the root is left to the close.
                if not closing or uow.tournament is before:
                    return done
            raise Busy("A round is being closed. Send the same request again in a moment.")

        def decide_as_on_arrival(uow: UnitOfWork) -> Decision:
            # A hand that came before the buzzer counts, however long it then waited to be served.
            before, now = uow.tournament, uow.now
            uow.now = min(context.arrived or now, now)
            done = decide(uow, uow.game(context.round, context.table))
            uow.now = now
            # A change to a closed round's results may draw the later rounds again, and so may a call.
            is_slow = uow.tournament is not before or uow.wants_calling
            if self.quick_only and is_slow and not isinstance(done, Refusal):
                raise NotQuick
            return done

        game = keys.game(context.tournament, GameId(context.round, context.table))
        return self._write(context, decide_unless_closing, show, game)

    def settle(self, uow: UnitOfWork) -> None:
        """Do what is overdue: a close that was cut short, and a deadline that has passed unrecorded."""
        if uow.root.closing:
            # Imported here, since it brings in the draw, which no hand needs.
            from functions.services.closing import resume_close

            resume_close(uow, uow.root.closing)
            raise Conflict("The games have changed under this unit of work.")
        uow.tournament = catch_up(uow.tournament, uow.now)

    def _write(
        self,
        context: RequestContext,
        decide: Callable[[UnitOfWork], Decision],
        show: Callable[[UnitOfWork, WriteResult], T],
        game: Key | None = None,
        also: Iterable[Key] = (),
    ) -> T:
        request, attempts = IdempotentRequest(context.tournament, context.retry), count()
        caller = Actor(Role.PUBLIC)

        def attempt() -> T:
            nonlocal caller
            may_have_receipt = next(attempts) > 0 or context.retry is not None
            wanted = (game, may_have_receipt and request.key, *also)
            uow = self._existing(context, [key for key in wanted if key])
            receipt = _receipt(uow, request, game) if may_have_receipt else None
            if receipt:
                return show(*self._replay(context, request, receipt, game, caller))
            try:
                uow.caller = caller = self._caller(context, uow)
                done = decide(uow) or WriteResult()
            except Refusal:
                # A batch read is no snapshot: this may be refused only because its twin has just succeeded.
                if may_have_receipt and self.store.read([request.key]):
                    raise Conflict("The receipt arrived during the read.") from None
                raise
            if isinstance(done, Refusal):
                # With no receipt, so that a retry is judged afresh.
                uow.commit()
                raise done
            uow.commit(request, done)
            return show(uow, done)

        return self.retries.keep_trying(attempt)

    def _replay(
        self,
        context: RequestContext,
        request: IdempotentRequest,
        receipt: Receipt,
        game: Key | None,
        caller: Actor,
    ) -> tuple[UnitOfWork, WriteResult]:
        # Read again, since the root and the game that came with the receipt may be from before its write.
        uow = self._existing(context, [game] if game else [])
        # Its own earlier attempt was authorized, and may have replaced the very token that it carries.
        uow.caller = caller if receipt.request == request.id else self._caller(context, uow)
        return uow, request.result_in(receipt)

    def _caller(self, context: RequestContext, uow: UnitOfWork) -> Actor:
        """A season's token is good only at its own nights."""
        season = uow.tournament.season
        if season and season.id == season_named_in(context.token):
            return self.tokens.authorize(
                context, uow.root, uow.items.value(keys.season_token(season.id), SeasonToken)
            )
        return self.tokens.authorize(context, uow.root)

    def _season_token(self, id: str) -> SeasonToken | None:
        return (
            ItemCache(self.store).value(keys.season_token(id), SeasonToken) if is_tournament_id(id) else None
        )

    def _existing(self, context: RequestContext, also: Iterable[Key]) -> UnitOfWork:
        season = season_named_in(context.token)
        uow = self.open(context.tournament, [*also, keys.season_token(season)] if season else also)
        if uow is None or uow.root.deletion:
            raise NotFound("There is no such tournament.")
        return uow


def with_consequences(
    context: RequestContext,
    uow: UnitOfWork,
    decide: Callable[[UnitOfWork], Decision],
    review: Review | None = None,
) -> WriteResult | Refusal:
    """Decide, do what follows from the decision, and warn of all that the caller did not name."""
    before = uow.tournament
    done = decide(uow) or WriteResult()
    if uow.root.deletion or isinstance(done, Refusal):
        return done
    if uow.tournament is before:
        return replace(done, warnings=(*done.warnings, *review(before))) if review else done
    # Imported here, since it brings in the draw, which a hand in an open round never needs.
    from core.consequences.after_change import after_change, redraw_warnings

    uow.tournament, warnings = after_change(before, uow.tournament, uow.now)
    if Visibility.of(uow.tournament, uow.caller).hides_standings(uow.tournament):
        # They could name the new winner, or who now makes a cut.
        return done
    reviewed = review(uow.tournament) if review else ()
    # Last, since there may be one for every round, and a receipt keeps only the first warnings.
    redraws = redraw_warnings(before, uow.tournament, {context.round, *done.rounds})
    return replace(done, warnings=(*warnings, *done.warnings, *reviewed, *redraws))


def _with_signups(
    context: RequestContext, uow: UnitOfWork, decide: Callable[[UnitOfWork], Decision], review: Review | None
) -> WriteResult | Refusal:
    """Sign-ups and check-ins that were acknowledged go into the roster first, and the book follows after."""
    # Imported here, since no hand needs it.
    from functions.services.signups.folding import fold_inbox, keeping_book

    folded = fold_inbox(uow)
    done = with_consequences(context, uow, keeping_book(decide), review)
    if isinstance(done, Refusal):
        return done
    return replace(done, warnings=tuple(dict.fromkeys((*done.warnings, *folded)))) if folded else done


def _receipt(uow: UnitOfWork, request: IdempotentRequest, game: Key | None) -> Receipt | None:
    stored = uow.game_item(game) if game else None
    in_game = (
        receipt for receipt in (stored.receipts if stored else ()) if receipt.retry.key == request.retry.key
    )
    return next(in_game, None) or uow.items.value(request.key, Receipt)
