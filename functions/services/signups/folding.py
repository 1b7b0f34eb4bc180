"""Keeping the book of sign-ups and the roster in step."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from core.actor import Actor, Role
from core.notice import Notice
from core.phrases import some_of
from core.refusals import DataDamaged, Refusal
from core.signups.book import Book, SignupStatus
from core.signups.changes import SignupChange, replayed
from core.signups.door import CANCELLED, Pair
from core.signups.from_roster import after_change, following
from core.signups.places import free_halves, moved_up
from core.signups.to_roster import fold, withdrawals
from core.tournament.rulings import Withdraw
from core.tournament.tournament import Tournament
from functions.services.execution.context import ANYONE, RequestContext
from functions.services.execution.runner import Decision, with_consequences
from functions.services.rulings import give_team_ruling
from functions.storage import keys
from functions.storage.receipts import WriteResult
from functions.storage.seasons import season_of, season_put
from functions.storage.signup_inbox import Inbox
from functions.storage.signups import folded_book, mark_folded, stored_book, unfolded
from functions.storage.unit_of_work import UnitOfWork
from infra.store.port import Put

_DAMAGED = Notice("signups_damaged", "The latest sign-ups and check-ins are damaged, and may be lost.")


def fold_if_due(uow: UnitOfWork) -> None:
    """If it is not, a later change has put it off, and has a timer of its own."""
    if (due := unfolded(uow).due) and due <= uow.now:
        fold_inbox(uow)


def fold_inbox(uow: UnitOfWork) -> list[Notice]:
    """Commits apart from the caller's own change. It reads the inbox once, so a crowd cannot keep it busy."""
    warnings = [_DAMAGED] * uow.items.is_damaged(keys.signup_inbox(uow.tournament.id), Inbox)
    caller, uow.caller = uow.caller, Actor(Role.CLOCK)
    while changes := unfolded(uow).changes:
        root = uow.root
        try:
            done = with_consequences(RequestContext(ANYONE), uow, lambda uow: _fold_some(uow, changes))
        except Refusal as refusal:
            uow.root, uow.book, uow.with_root = root, None, []
            warnings.append(
                Notice("not_entered", f"The latest sign-ups are not in the roster. {refusal.detail}")
            )
            break
        uow.commit()
        warnings += done.warnings if isinstance(done, WriteResult) else ()
    uow.caller = caller
    return warnings


def keeping_book(decide: Callable[[UnitOfWork], Decision]) -> Callable[[UnitOfWork], Decision]:
    """After the decision, the book follows the roster and the settings, and the waiting list moves up."""

    def decide_and_follow(uow: UnitOfWork) -> Decision:
        before = uow.tournament
        done = decide(uow) or WriteResult()
        if isinstance(done, Refusal) or uow.root.deletion or not _concerns_book(uow, before):
            return done
        try:
            old = uow.book or following(stored_book(uow), before)
        except DataDamaged as damage:
            return replace(done, warnings=(*done.warnings, Notice(_DAMAGED.code, damage.detail)))
        book = after_change(old, before, uow.tournament)
        left_out = bring_roster_into_line(uow, book, book, had_room=free_halves(old, before) > 0)
        warnings = (*left_out_warnings(uow, left_out), *_absence_warnings(before, uow.tournament))
        return replace(done, warnings=tuple(dict.fromkeys((*done.warnings, *warnings))))

    return decide_and_follow


def bring_roster_into_line(
    uow: UnitOfWork, before: Book, book: Book, *, had_room: bool, pairs: Sequence[Pair] = ()
) -> dict[int, Refusal]:
    """Gives why any sign-up could not be entered.

    `before` agrees with the roster. `had_room` is false if the form is known to have no place to give.
    """
    moved = moved_up(book, uow.tournament)
    if had_room and len(moved.places_in_line) < len(book.places_in_line):
        _depend_on_inbox(uow)
    season = season_of(uow.items, uow.tournament)
    folded = fold(uow.tournament, season, before, moved, uow.now, partial(season_put, uow.items), pairs)
    if folded.season and folded.tournament.roster.last_id > uow.tournament.roster.last_id:
        _with_root(uow, season_put(uow.items, folded.season))
    uow.tournament = folded.tournament
    if (book := following(folded.book, uow.tournament)) != stored_book(uow):
        uow.book = book
    return folded.left_out


def withdraw_leavers(uow: UnitOfWork, book: Book) -> tuple[Notice, ...]:
    """Even from a damaged game, since an entrant has been told already that the cancellation stands."""
    teams = () if uow.tournament.finished else withdrawals(uow.tournament, book)
    done = [give_team_ruling(uow, id, Withdraw(), CANCELLED, skips_damaged=True) for id in teams]
    return tuple(warning for each in done for warning in each.warnings)


def left_out_warnings(uow: UnitOfWork, left_out: dict[int, Refusal]) -> list[Notice]:
    if not left_out:
        return []
    names = some_of([stored_book(uow).by_id[id].name for id in left_out])
    return [Notice("not_entered", f"Not in the draw: {names}. {next(iter(left_out.values())).detail}")]


def _fold_some(uow: UnitOfWork, changes: Sequence[SignupChange]) -> WriteResult:
    """As far as the first withdrawal, since the games of several might not fit in a transaction."""
    before = folded_book(uow)
    played = {each.id for id in uow.tournament.have_played for each in before.by_team.get(id, ())}
    leaving = (
        place
        for place, change in enumerate(changes, 1)
        if (each := change.amendment) and each.status is SignupStatus.CANCELLED and each.id in played
    )
    changes = changes[: next(leaving, len(changes))]
    book = replayed(before, changes, uow.tournament.roster)
    left_out = bring_roster_into_line(uow, before, book, had_room=True)
    warnings = withdraw_leavers(uow, book)
    mark_folded(uow, changes[-1].number)
    return WriteResult(warnings=(*warnings, *left_out_warnings(uow, left_out)))


def _concerns_book(uow: UnitOfWork, before: Tournament) -> bool:
    """A tournament that uses no sign-ups stores no book."""
    after = uow.tournament
    is_used = uow.root.signups or uow.book or before.settings.signup or after.settings.signup
    parts = ("roster", "rulings", "settings")
    return bool(is_used) and any(getattr(before, part) is not getattr(after, part) for part in parts)


def _depend_on_inbox(uow: UnitOfWork) -> None:
    """The form may be giving away the same room at this moment, and only one of the two can commit."""
    key = keys.signup_inbox(uow.tournament.id)
    _with_root(uow, uow.items.put(key, uow.items.value_if_intact(key, Inbox) or Inbox()))


def _with_root(uow: UnitOfWork, put: Put) -> None:
    """In place of an earlier write to the same item."""
    others = (each for each in uow.with_root if not (isinstance(each, Put) and each.item.key == put.item.key))
    uow.with_root = [*others, put]


def _absence_warnings(before: Tournament, after: Tournament) -> list[Notice]:
    """When check-in opens or closes, and of teams entered while it is open."""
    is_switched = before.settings.is_checking_in != after.settings.is_checking_in
    absent = [
        team.id
        for team in after.roster.teams
        if team.absent and (is_switched or team.id not in before.roster.by_id)
    ]
    detail = f"Not checked in, and left out of the draw until then: {after.roster.listed(absent)}."
    return [Notice("not_checked_in", detail)] if absent else []
