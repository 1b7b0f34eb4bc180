"""What a cell under "Paid" says, as people and ticket sites write it."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from core.limits import MAX_CENTS


@dataclass(frozen=True, slots=True)
class Payment:
    cents: int = 0
    # It says "yes" or the like, and not how much.
    is_in_full: bool = False
    # It says more than the figure keeps, such as "Venmo".
    has_remark: bool = False


_YES = re.compile(
    r"y|yes|yep|x|true|ok|done|pd|(fully )?paid( in full)?|in full|full|received|completed?|succe(ss|eded)|"
    r"checked|ja|oui|s[ií]|pagado|bezahlt|pay[eé]|[\u2713\u2714\u2611\u2612\u2705\u221a\u00d7]"
)
_NO = re.compile(
    r"n|no|nope|not yet|false|unpaid|not paid( yet)?|owes?|due|pending|awaiting payment|failed|unchecked|"
    r"n/a|none|nein|non|[-\u2013\u2014\u2610\u274c]*"
)
_FREE = re.compile(r"free( order)?|comp(ed|limentary)?|waived")
_MEANS = r"cash|che(ck|que)|(credit |debit )?card|venmo|paypal|zelle|cash ?app|(bank |e-?)?transfer|online"
_BY_MEANS = re.compile(rf"[ ,(-]*\b((by|via|in|with) )?({_MEANS})\)?$")
_CURRENCY = r"[a-z]{0,2}[$\u20ac\u00a3\u00a5\u20b9]|usd|cad|aud|nzd|gbp|chf|eur(os?)?|dollars?|kr"
_AMOUNT = re.compile(
    rf"((paid|pd|yes)[ ,:]+)?(({_CURRENCY}) ?)?"
    rf"(?P<figure>[\d.,][\d.,' ]*?(e[+-]?\d\d?)?)([.,]-)? ?({_CURRENCY})?",
    re.ASCII,
)
# A mark before just three digits, as in "1,250", may part the thousands or the cents, and fits neither.
_PLAIN = re.compile(r"\d+([.,](\d{1,2}|\d{4,}))?|\d([.,]\d+)?e[+-]?\d\d?|[.,]\d\d?")
_IN_THOUSANDS = re.compile(
    r"(?P<whole>\d{1,3}(?P<mark>[.,' ])\d{3}((?P=mark)\d{3})*)(?!(?P=mark))[.,](?P<part>\d\d?)"
)
_LONGEST = 40


def payment_in(cell: str) -> Payment | None:
    """None if it cannot be told what was paid."""
    if len(cell) > _LONGEST:
        return None
    text = " ".join(unicodedata.normalize("NFKC", cell).replace("\ufe0f", "").casefold().split()).rstrip(".!")
    if _NO.fullmatch(text):
        return Payment()
    if _FREE.fullmatch(text):
        return Payment(has_remark=True)
    text, names_means = _BY_MEANS.subn("", text)
    if not text or _YES.fullmatch(text):
        return Payment(is_in_full=True, has_remark=bool(names_means))
    amount = _AMOUNT.fullmatch(text)
    if amount and (cents := _cents(amount["figure"])) is not None and cents <= MAX_CENTS:
        return Payment(cents, has_remark=bool(names_means))
    return None


def _cents(figure: str) -> int | None:
    if grouped := _IN_THOUSANDS.fullmatch(figure):
        figure = f"{grouped['whole'].replace(grouped['mark'], '')}.{grouped['part']}"
    return round(Decimal(figure.replace(",", ".")) * 100) if _PLAIN.fullmatch(figure) else None
