"""Telling people's names from the other things that are typed where a name is asked for."""

import re

from core.limits import MAX_NAME

_UNDECIDED = (
    r"n[./\\ ]?a|not applicable|(not sure|unsure|unknown|undecided|do(n.?t| not) (know|have one)|idk|none|"
    r"tb[adc]|no team( name)?)( yet)?|to be (decided|determined|announced|confirmed|assigned)|"
    r"(needs?|looking for|no) (an? )?(partner|team)( yet)?"
)
_NO_TEAM = re.compile(rf"\W*({_UNDECIDED})\W*", re.IGNORECASE)
# Each of these is a name's part somewhere, as in "Li Na", so it counts only as the whole answer.
_NO_PERSON = re.compile(
    rf"\W*({_UNDECIDED}|no|nope|yes|nil|x+|any|open|solo|single|alone|(just |only )?me|(my)?self|same|"
    r"same as above|maybe|later|(still )?looking|(guest|friend)( #?\d+)?|plus (one|1)|\d+)\W*",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"\b(partners?|teammates?|need(s|ed)?|looking for|any(one|body)|some(one|body)|whoever|nobody|no one|"
    r"random(ly)?|assign(ed)?|please|pending|unknown|unsure|undecided|tb[adc]|yet|free agent|guest of|"
    r"not (sure|known|decided)|do(n.?t| not)|(pair|match|find|put) me|i['\u2019](m|ll)|i (am|will|have)|"
    r"will (bring|find|let|send|tell)|(my|a) (wife|husband|spouse|friend|son|daughter|brother|sister))\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\s*(\(.*?\)|\[.*?\]|\s[-\u2013\u2014]\s.*)")
_MOST_WORDS = 8
# Not between brackets, as in "Ann (she/her)".
_AND = re.compile(r"(?:\s*[&+]\s*|\s+(?:and|/)\s+)(?![^(]*\))", re.IGNORECASE)
_LIST_MARK = re.compile(r"(?:\s*[&+/;\n]\s*|\s+and\s+)(?![^(]*\))", re.IGNORECASE)


def person_in(answer: str) -> str:
    """The name, without a remark such as "(needs a partner)". Nothing if the answer is no name."""
    name = _ASIDE.sub(lambda aside: "" if _REMARK.search(aside[0]) else aside[0], answer).strip()
    is_sentence = len(name) > MAX_NAME or len(name.split()) > _MOST_WORDS
    # "NA" as both the first name and the last.
    once = " ".join(dict.fromkeys(name.split()))
    return "" if is_sentence or _REMARK.search(name) or _NO_PERSON.fullmatch(once) else name


def is_no_team(answer: str) -> bool:
    return bool(_NO_TEAM.fullmatch(answer))


def people_in(cell: str) -> list[str]:
    """Of a cell that is meant for both. A comma parts them only if nothing else does, for "Lee, Ann"."""
    names = _parted(_LIST_MARK.split(re.sub(r"\bn/a\b", "NA", cell, flags=re.IGNORECASE)))
    return names if len(names) > 1 else _parted(cell.split(","))


def joined_in(name: str) -> list[str]:
    """Of a cell that is meant for one, where only a plain "and" shows that there are more."""
    return _parted(_AND.split(name))


def _parted(names: list[str]) -> list[str]:
    return [name.strip() for name in names if name.strip()]
