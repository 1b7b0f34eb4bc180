"""No contact, payment, note or hidden result is told to anyone who may not know it."""

import json
import logging
from dataclasses import replace
from functools import cache

import pytest

from tests.functions.api.privacy.days import KINDS, OTHER_PARTICULARS, OTHER_RESULTS, USUAL, played
from tests.functions.api.privacy.walk import answers, requests

OFFICIALS = ("monitor", "scorer", "organizer", "season", "admin")
OUTSIDERS = ("public", "form", "entrant", "table")
AT_THE_DOOR = {"list_signups", "get_signup", "amend_signup", "cancel_signup"}
EXPORTS = {"export_tournament", "export_season"}
# The operations that may tell each caller of other people's contacts, payments and notes.
MAY_TELL = {
    "scorer": AT_THE_DOOR,
    **dict.fromkeys(("organizer", "season", "admin"), AT_THE_DOOR | EXPORTS),
}

day = cache(played)


@cache
def walked(kind, secrets, caller):
    return list(answers(day(kind, secrets), caller, requests(day(kind, USUAL))))


def telling(kind, caller, other):
    """The requests whose answers depend on what `other` changes."""
    both = zip(requests(day(kind, USUAL)), walked(kind, USUAL, caller), walked(kind, other, caller), strict=True)
    return [request for request, one, another in both if one != another]
