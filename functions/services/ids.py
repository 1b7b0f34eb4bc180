"""Ids and seeds that nobody can guess."""

from secrets import choice, randbelow

from core.limits import SIGNUP_IDS

# No letter that could be misread as a digit.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_ID_LENGTH = 16


def new_tournament_id() -> str:
    return _random_text(_ID_LENGTH)


def is_tournament_id(text: str) -> bool:
    return len(text) == _ID_LENGTH and set(text) <= set(_ALPHABET)


def new_signup_id() -> int:
    return SIGNUP_IDS[randbelow(len(SIGNUP_IDS))]


def new_seed() -> str:
    return _random_text(8)


def _random_text(length: int) -> str:
    return "".join(choice(_ALPHABET) for _ in range(length))
