"""Anyone can read a roster, so emails and phone numbers stay out of it, wherever people typed them."""

import re
import unicodedata

_EMAIL = re.compile(r"(?<![^\s<>()\[\],;/])[^\s<>()\[\],;/@]+ ?@ ?[\w-]+(\.[\w-]+)+|(?<!\S)\S+@\S+\.\w+")
_DIGITS = re.compile(r"\+?\(?\d[\d ().\-/\u2010-\u2015\u2212]*\d(\s*(x|ext\.?)\s*\d+)?", re.IGNORECASE)
_YEARS = re.compile(r"\(?(19|20)\d\d\D{1,3}(19|20)\d\d")
# What Excel makes of a long number.
_EXPONENT = re.compile(r"\d[.,]\d+E\+\d+")
_LABEL = r"\b(e-?mail|phone|cell|mobile|tel)\b\W{0,3}"
_GAP = re.compile(rf"[ ,;:/|(<\[\-\u2013\u2014]*({_LABEL})?\0[)>\].,;]*", re.IGNORECASE)
_SHORTEST_PHONE = 7
# Far past any name, and short enough that no pattern is slow.
_LONGEST = 400


def on_one_line(text: str) -> str:
    words = unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split()
    return " ".join(words)


def has_email(text: str) -> bool:
    plain = text.replace("\uff20", "@")
    return "@" in plain and bool(_EMAIL.search(plain))


def has_contact(text: str) -> bool:
    text = on_one_line(text[:_LONGEST])
    return without_contacts(text) != text


def is_rounded(text: str) -> bool:
    return bool(_EXPONENT.fullmatch(text))


def without_contacts(text: str) -> str:
    text = on_one_line(text)
    if len(text) > _LONGEST:
        text = text[:_LONGEST].rpartition(" ")[0] or "?" * _LONGEST
    marked = _DIGITS.sub(_unless_phone, _EXPONENT.sub("\0", _EMAIL.sub("\0", text.replace("\uff20", "@"))))
    return on_one_line(_GAP.sub(" ", marked)).strip(" -/|&") if "\0" in marked else text


def _unless_phone(digits: re.Match[str]) -> str:
    is_long = sum(map(str.isdigit, digits[0])) >= _SHORTEST_PHONE
    return "\0" if is_long and not _YEARS.fullmatch(digits[0]) else digits[0]
