"""What a file says of a team that only officials may see: how to reach it, and what it has paid."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil

from core.limits import MAX_CENTS, MAX_CONTACT, MAX_REASON
from core.notice import Notice


@dataclass(frozen=True, slots=True)
class Particulars:
    contacts: tuple[str, ...] = ()
    cents: int = 0
    # How much of one fee is marked as paid with no figure, as by "yes".
    fees: Fraction = Fraction()
    # The cells about payment that say more than a figure keeps.
    remarks: tuple[str, ...] = ()

    def __add__(self, other: "Particulars") -> "Particulars":
        return self._joined(other, self.cents + other.cents, self.fees + other.fees)

    def repeated_as(self, other: "Particulars") -> "Particulars":
        """What is said twice, as by a form sent in again, was paid once. An amount says more than a "yes"."""
        paid = other if other.cents or (other.fees and not self.cents) else self
        return self._joined(other, paid.cents, paid.fees)

    def share(self, place: int, among: int) -> "Particulars":
        """For one of the people whom a row enters alone. The first get the odd cents."""
        each, odd = divmod(self.cents, among)
        return Particulars(self.contacts, each + (place < odd), self.fees, self.remarks)

    @property
    def contact(self) -> str:
        return _as_many_as_fit(self.contacts, MAX_CONTACT)

    def paid_cents(self, fee_cents: int) -> int:
        return min(self.cents + ceil(min(self.fees, Fraction(1)) * fee_cents), MAX_CENTS)

    def note(self, fee_cents: int) -> str:
        said = self.remarks or (("yes",) if self.fees and not fee_cents else ())
        return f"Paid, in the file: {', '.join(said)}"[:MAX_REASON] if said else ""

    def _joined(self, other: "Particulars", cents: int, fees: Fraction) -> "Particulars":
        contacts, remarks = self.contacts + other.contacts, self.remarks + other.remarks
        return Particulars(_once_each(contacts), cents, fees, _once_each(remarks))


NO_PARTICULARS = Particulars()


def particulars_warnings(entered: Sequence[Particulars], fee_cents: int) -> Iterator[Notice]:
    if not fee_cents and any(each.fees for each in entered):
        yield Notice(
            "fee_missing",
            "The file says who has paid but not how much, and no fee is set, so that is kept only as a note. "
            "To have it counted, set the fee before you enter the file.",
        )
    if any(each.contact != ", ".join(each.contacts) for each in entered):
        yield Notice("contact_shortened", f"Contacts are kept up to {MAX_CONTACT} characters for each entry.")


def _once_each(texts: Iterable[str]) -> tuple[str, ...]:
    """No more than could ever be kept, however many rows repeat one team."""
    return tuple(dict.fromkeys(texts))[: MAX_CONTACT // 2]


def _as_many_as_fit(texts: Sequence[str], most: int) -> str:
    """Half a phone number is of no use, so only the first is ever cut."""
    lists = list(accumulate(texts, "{}, {}".format)) or [""]
    return next((each for each in reversed(lists) if len(each) <= most), lists[0][:most])
