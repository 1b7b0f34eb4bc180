"""The columns of contacts and payments. They only add to a roster, so nothing in them refuses a file."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from core.roster_import.contacts import has_contact, is_rounded, on_one_line
from core.roster_import.headings import seat_in, words_of
from core.roster_import.particulars import NO_PARTICULARS, Particulars
from core.roster_import.payments import Payment, payment_in
from core.roster_import.sheet import Row

MAX_PRIVATE_COLUMNS = 8

_CONTACT = re.compile(
    r"\b(e?mail|(tele|cell)?phone|cell|mobile|tel|contact|whatsapp|correo|courriel|telefono?|handy)\b"
)
# Somebody else's number.
_NOT_THEIRS = re.compile(r"\b(emergency|organi[sz]er|venue|referr\w+)\b")
_OF_WHOM = {"player", "captain", "partner", "team", "your", "1", "2", "has", "have", "a"}
# The best first: a ticket site's "Total Paid" stands beside its own "Fees Paid".
_PAID = [
    {frozenset(words.split()) for words in phrases.split("|")}
    for phrases in (
        "total paid|amount paid|payment amount|amount received|total amount paid|net paid",
        "paid|pd|paid y n|paid yes id|paid in|paid yet|pagado|bezahlt|paye",
        "fee paid|fees paid|entry paid|entry fee paid|registration fee paid|dues paid|buy in paid",
        "payment|payment received|amount",
        "payment status|paid status",
    )
]
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_BLANK = re.compile(r"n/?a|no(ne)?|same( as above)?|[-?.\u2013\u2014]*", re.IGNORECASE)
_LONGEST_HEADING = 200
_LONGEST_REMARK = 100


@dataclass(frozen=True, slots=True)
class PrivateColumn:
    index: int
    # Which partner it is about, where its heading says.
    seat: int | None
    # It has only ones and zeros, which stand for yes and no.
    is_ticked: bool = False


@dataclass(frozen=True, slots=True)
class PrivateColumns:
    contacts: tuple[PrivateColumn, ...] = ()
    paid: tuple[PrivateColumn, ...] = ()


def private_columns(
    header: Row,
    rows: Sequence[Row],
    free: Sequence[int],
    contacts: Sequence[int] | None,
    paid: Sequence[int] | None,
) -> PrivateColumns:
    """`contacts` and `paid` are those that the caller chose. With None, they are found among the `free`."""
    titles = {
        column: header.cell(column)[:_LONGEST_HEADING] for column in (*free, *(contacts or ()), *(paid or ()))
    }
    if contacts is None:
        headed = [column for column in free if _heads_contacts(titles[column])]
        contacts = [
            column
            for column in headed[: 2 * MAX_PRIVATE_COLUMNS]
            if any(has_contact(row.cell(column)) for row in rows)
        ]
    if paid is None:
        paid = _paid_columns({column: titles[column] for column in free})

    paid = paid[:MAX_PRIVATE_COLUMNS]
    ticked = {column for column in paid if all(row.cell(column) in ("", "0", "1") for row in rows)}
    return PrivateColumns(
        tuple(PrivateColumn(column, seat_in(titles[column])) for column in contacts[:MAX_PRIVATE_COLUMNS]),
        tuple(
            PrivateColumn(column, seat, column in ticked)
            for column, seat in zip(paid, _payers([titles[column] for column in paid]), strict=True)
        ),
    )


def _heads_contacts(title: str) -> bool:
    words = " ".join([title.casefold(), *words_of(title)])
    return bool(_CONTACT.search(words)) and not _NOT_THEIRS.search(words)


def _paid_columns(titles: dict[int, str]) -> list[int]:
    said = {column: frozenset(words_of(_ASIDE.sub("", title))) - _OF_WHOM for column, title in titles.items()}
    amounts, marks, *others = ([column for column in said if said[column] in each] for each in _PAID)
    # Beside the row's own "Amount paid", a "Paid" speaks for the rows with no amount.
    if amounts and not any(_payers([titles[column] for column in amounts + marks])):
        return amounts + marks
    return next(filter(None, (amounts, marks, *others)), [])


def _payers(titles: Sequence[str]) -> list[int | None]:
    """Which partner each column of payments is about, as with "Paid" beside "Partner paid", or twice."""
    seats = [seat_in(title) for title in titles]
    if 2 in seats:
        return [seat or 1 for seat in seats]
    return [1, 2] if len(titles) == 2 and titles[0] and titles[0] == titles[1] else [None] * len(titles)


class ParticularsReader:
    def __init__(self, columns: PrivateColumns, note: Callable[[str, Row], None]) -> None:
        self._columns, self._note = columns, note

    def of_team(self, row: Row, is_half: bool) -> Particulars:
        """`is_half` is for a row that has only one of a team's two people."""
        is_by_partner = any(column.seat for column in self._columns.paid)
        fees = Fraction(1, 2) if is_half or is_by_partner else Fraction(1)
        return sum((said for _, said in self._cells(row, fees)), NO_PARTICULARS)

    def of_people(self, row: Row, people: int) -> tuple[Particulars, ...]:
        """For those who enter alone. They share whatever is not said to be one partner's."""
        shares = [NO_PARTICULARS] * people
        for seat, said in self._cells(row, Fraction(1)):
            places = [seat - 1] if seat and seat <= people else range(people)
            for turn, place in enumerate(places):
                shares[place] += said.share(turn, len(places))
        return tuple(shares)

    def _cells(self, row: Row, fees: Fraction) -> Iterator[tuple[int | None, Particulars]]:
        """Each with the partner whom it is about. Two columns about one payer tell of the same money."""
        yield from ((column.seat, self._contact(row, column)) for column in self._columns.contacts)
        paid: dict[int | None, Particulars] = {}
        for column in self._columns.paid:
            paid[column.seat] = paid.get(column.seat, NO_PARTICULARS).repeated_as(
                self._payment(row, column, fees)
            )
        yield from paid.items()

    def _contact(self, row: Row, column: PrivateColumn) -> Particulars:
        # An apostrophe keeps a spreadsheet from reading "+44" as a sum.
        text = _printable(row.cell(column.index)).removeprefix("'").removeprefix("mailto:")
        if is_rounded(text):
            self._note("contact_rounded", row)
            return NO_PARTICULARS
        return NO_PARTICULARS if _BLANK.fullmatch(text) else Particulars(contacts=(text,))

    def _payment(self, row: Row, column: PrivateColumn, fees: Fraction) -> Particulars:
        text = _printable(row.cell(column.index))
        payment = Payment(is_in_full=text == "1") if column.is_ticked else payment_in(text)
        if payment is None:
            self._note("paid_unclear", row)
            payment = Payment(has_remark=True)
        remarks = (text[:_LONGEST_REMARK],) if payment.has_remark else ()
        return Particulars(cents=payment.cents, fees=fees * payment.is_in_full, remarks=remarks)


def _printable(cell: str) -> str:
    text = on_one_line(cell)
    return text if text.isprintable() else "".join(filter(str.isprintable, text))
