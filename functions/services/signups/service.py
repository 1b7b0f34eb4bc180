"""Signing up, checking in, paying, cancelling and pairing singles."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from core.actor import Actor
from core.draw.lots import Lots
from core.notice import Notice
from core.refusals import Busy
from core.signups import door
from core.signups.book import Amendment, Book, Registration, SignupStatus
from core.signups.form import Application, admit
from core.signups.places import free_halves, moving_up
from core.signups.to_roster import undo_check_in
from core.tournament.drawing import draw_warnings
from functions.services.auth import FORM_HOLDER, entrant_holder, holder_named_in, with_new_token
from functions.services.execution.result import ServiceResult
from functions.services.execution.runner import Decision
from functions.services.execution.service import Service, as_result
from functions.services.ids import new_seed, new_signup_id
from functions.services.rulings import undo_team_ruling
from functions.services.signups.folding import bring_roster_into_line, withdraw_leavers
from functions.storage import keys
from functions.storage.receipts import WriteResult
from functions.storage.signup_inbox import Inbox
from functions.storage.signups import current_book, folded_book, unfolded
from functions.storage.unit_of_work import UnitOfWork
from infra.failures import Conflict, Unavailable

# It grows so large only if nothing is folding it in.
_MAX_INBOX_BYTES = 200_000
_OVERDUE = timedelta(seconds=10)


@dataclass(frozen=True)
class Signups:
    """The book as it stands, for one caller."""

    book: Book
    caller: Actor
    # The sign-up that the request made or named, or 0.
    id: int
    _token: Callable[[str], str]

    @property
    def form_token(self) -> str:
        return self._token(FORM_HOLDER)

    def token_of(self, registration: Registration) -> str:
        return self._token(entrant_holder(registration.id))


class SignupService(Service):
    def get(self) -> ServiceResult[Signups]:
        def look(uow: UnitOfWork) -> Signups:
            if uow.caller.is_official or self.context.signup:
                self._replace_lost_timer(uow)
            return self._show(uow, WriteResult())

        return self.read(look, keys.signup_inbox(self.context.tournament))

    def sign_up(self, asked: Application) -> ServiceResult[Signups]:
        def decide(uow: UnitOfWork) -> WriteResult:
            book, inbox, id = current_book(uow), unfolded(uow), new_signup_id()
            while id in book.by_id:
                id = new_signup_id()
            # A place may be free only for the moment that it takes to fold, and those who wait come first.
            ahead = list(moving_up(book, uow.tournament))
            new = admit(book := book.having(ahead), uow.tournament, id, asked, uow.stamp())
            inbox = inbox if uow.caller.is_official else inbox.counting(uow.now)
            self._post(uow, inbox, [*map(_acceptance, ahead), new])
            is_forced = asked.status is SignupStatus.ACCEPTED
            return WriteResult(id=id, warnings=_over_capacity(book.having([new]), uow) if is_forced else ())

        context = self.context
        if context.retry and holder_named_in(context.token) == FORM_HOLDER:
            # A replay gives a token, so a stranger's key must never find an official's walk-in.
            context = replace(context, retry=context.retry.of_holder(FORM_HOLDER))
        return self.runner.change_inbox(context, decide, as_result(self._show))

    def amend(self, amendment: Amendment) -> ServiceResult[Signups]:
        def decide(uow: UnitOfWork) -> None:
            old = current_book(uow).registration(amendment.id)
            if not uow.caller.is_official:
                door.check_entrants_change(old, amendment, uow.tournament)
            if amendment.over(old) != old:
                # Undoing a check-in is all that an entrant could do without end.
                is_counted = not (uow.caller.is_official or amendment.checked_in)
                inbox = unfolded(uow)
                self._post(uow, inbox.counting(uow.now) if is_counted else inbox, [amendment])

        if amendment.given.keys() & {"status", "name", "players"} and self.authorize().is_official:
            return self.change(partial(_amend_with_roster, amendment=amendment), self._show, draw_warnings)
        return self._change_inbox(decide)

    def cancel(self) -> ServiceResult[Signups]:
        def as_official(uow: UnitOfWork) -> WriteResult | None:
            if folded_book(uow).registration(self.context.signup).has_ended:
                return None
            return _amend_with_roster(uow, Amendment(self.context.signup, SignupStatus.CANCELLED))

        def as_entrant(uow: UnitOfWork) -> None:
            book = current_book(uow)
            if leaving := door.cancelling(book, self.context.signup, uow.tournament):
                amendments = [Amendment(each.id, each.status) for each in leaving]
                behind = moving_up(book.having(leaving), uow.tournament)
                self._post(uow, unfolded(uow), [*amendments, *map(_acceptance, behind)])

        if self.authorize().is_official:
            return self.change(as_official, self._show, draw_warnings)
        return self._change_inbox(as_entrant)

    def pair(self, chosen: Sequence[door.Pair] | None) -> ServiceResult[Signups]:
        """With none chosen, by lot."""

        def decide(uow: UnitOfWork) -> None:
            book, tournament = folded_book(uow), uow.tournament
            if chosen is None:
                pairs: Sequence[door.Pair] = door.pairs_by_lot(book, tournament, Lots(new_seed()))
            else:
                pairs = door.checked_pairs(book, chosen, tournament)
            left_out = bring_roster_into_line(uow, book, book, had_room=True, pairs=pairs)
            if refusal := next((left_out[id] for id, _ in pairs if id in left_out), None):
                raise refusal

        return self.change(decide, self._show, draw_warnings)

    def undo_check_in(self) -> ServiceResult[Signups]:
        def decide(uow: UnitOfWork) -> None:
            uow.tournament = undo_check_in(uow.tournament, folded_book(uow), uow.now)

        return self.change(decide, self._show, draw_warnings)

    def replace_form_token(self) -> ServiceResult[Signups]:
        def decide(uow: UnitOfWork) -> None:
            uow.root = with_new_token(uow.root, FORM_HOLDER)

        return self.change(decide, self._show)

    def _change_inbox(self, decide: Callable[[UnitOfWork], Decision]) -> ServiceResult[Signups]:
        return self.runner.change_inbox(self.context, decide, as_result(self._show))

    def _post(self, uow: UnitOfWork, inbox: Inbox, news: Sequence[Registration | Amendment]) -> None:
        inbox = inbox.adding(news, uow.now, is_drawn=bool(uow.tournament.rounds))
        put = uow.items.put(keys.signup_inbox(uow.tournament.id), inbox, watched=True)
        if len(put.item.body) > _MAX_INBOX_BYTES:
            self._replace_lost_timer(uow)
            raise Busy("Earlier sign-ups are still being entered. Send the same request again in a moment.")
        uow.without_root.append(put)

    def _replace_lost_timer(self, uow: UnitOfWork) -> None:
        """The relay sets one whenever the inbox is written."""
        if (inbox := unfolded(uow)).due and uow.now >= inbox.due + _OVERDUE:
            put = uow.items.put(
                keys.signup_inbox(uow.tournament.id), replace(inbox, due=uow.now), watched=True
            )
            with suppress(Conflict, Unavailable):
                uow.items.write([put])

    def _show(self, uow: UnitOfWork, done: WriteResult) -> Signups:
        token = partial(self.runner.tokens.token, uow.root)
        return Signups(current_book(uow), uow.caller, done.id or self.context.signup, token)


def _amend_with_roster(uow: UnitOfWork, amendment: Amendment) -> WriteResult:
    before = folded_book(uow)
    had_room = free_halves(before, uow.tournament) > 0
    book = door.amended(before, amendment, uow.tournament, uow.caller)
    old, new = before.by_id[amendment.id], book.by_id[amendment.id]
    is_let_in = new.is_accepted and not old.is_accepted
    if is_let_in and new.team and (departure := uow.tournament.rulings.departure(new.team)):
        warnings = undo_team_ruling(uow, new.team, departure.id, None).warnings
        book = book.having(replace(each, status=new.status) for each in book.by_team[new.team])
    else:
        warnings = withdraw_leavers(uow, book)
    left_out = bring_roster_into_line(uow, before, book, had_room=had_room)
    if is_let_in and new.id in left_out:
        raise left_out[new.id]
    return WriteResult(warnings=(*warnings, *(_over_capacity(book, uow) if is_let_in else ())))


def _acceptance(registration: Registration) -> Amendment:
    return Amendment(registration.id, SignupStatus.ACCEPTED)


def _over_capacity(book: Book, uow: UnitOfWork) -> tuple[Notice, ...]:
    is_over = free_halves(book, uow.tournament) < 0
    return (Notice("over_capacity", "More are accepted now than there are places."),) * is_over
