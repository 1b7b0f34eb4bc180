"""Changes to the book that were acknowledged before the roster could follow them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.signups.book import Amendment, Book, Registration, SignupStatus
from core.tournament.roster import Roster


@dataclass(frozen=True, slots=True)
class SignupChange:
    """A new sign-up or an amendment."""

    number: int
    new: Registration | None = None
    amendment: Amendment | None = None

    def supersedes(self, earlier: "SignupChange") -> bool:
        new, old = self.amendment, earlier.amendment
        return bool(
            new and old and new.id == old.id and not old.status and old.given.keys() <= new.given.keys()
        )


def replayed(book: Book, changes: Iterable[SignupChange], roster: Roster) -> Book:
    changed: dict[int, Registration] = {}
    for change in changes:
        if change.new:
            changed[change.new.id] = change.new
        elif amendment := change.amendment:
            old = changed.get(amendment.id) or book.by_id.get(amendment.id) or _deleted(roster, amendment.id)
            changed[old.id] = _still_true(amendment, old).over(old)
    return book.having(changed.values())


def _deleted(roster: Roster, team: int) -> Registration:
    """A payment that raced with the deletion of its team is kept."""
    return Registration(team, roster.named(team).name, status=SignupStatus.CANCELLED)


def _still_true(amendment: Amendment, old: Registration) -> Amendment:
    """A move up the waiting list, or a cancellation, does not undo what an official has decided meanwhile."""
    is_late = not old.is_waitlisted if amendment.status is SignupStatus.ACCEPTED else old.has_ended
    return replace(amendment, status=None) if is_late else amendment
