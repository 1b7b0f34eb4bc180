"""No contact, payment, note or hidden result reaches anyone who may not know it, by any way out."""

import logging
from contextlib import closing
from functools import cache

import pytest

from core.tournament.visibility import Visibility
from functions.api.views.signups import SignupForm
from tests.functions.api.privacy.days import (
    KINDS,
    OTHER_PARTICULARS,
    OTHER_RESULTS,
    OTHER_SECRETS,
    USUAL,
    played,
)
from tests.functions.api.privacy.walk import answers, requests

OUTSIDERS = ("public", "form", "entrant", "table")
AT_THE_DOOR = {"list_signups", "get_signup", "amend_signup", "cancel_signup"}
# They answer with the whole list.
RUNNING_THE_DOOR = {"pair_singles", "undo_check_in", "replace_form_token"}
# What may tell each official of other people's contacts, payments and notes.
MAY_TELL = {
    "monitor": set(),
    "scorer": AT_THE_DOOR,
    "organizer": AT_THE_DOOR | RUNNING_THE_DOOR | {"export_tournament"},
    "season": AT_THE_DOOR | RUNNING_THE_DOOR | {"export_tournament", "export_season"},
    "admin": AT_THE_DOOR | RUNNING_THE_DOOR | {"export_tournament", "export_season"},
}

day = cache(played)


def telling(kind, caller, other, only=None):
    """The requests whose answers depend on the secrets that `other` changes."""
    sent = [each for each in requests(day(kind, USUAL)) if only in (None, each.operation)]
    one, another = (list(answers(day(kind, secrets), caller, sent)) for secrets in (USUAL, other))
    assert [str(request) for request, answer in zip(sent, one, strict=True) if answer.status >= 500] == []
    return [request for request, *both in zip(sent, one, another, strict=True) if both[0] != both[1]]


def operations(sent):
    return {request.operation for request in sent}


@pytest.mark.parametrize("caller", OUTSIDERS)
@pytest.mark.parametrize("kind", KINDS)
def test_no_route_tells_an_outsider_anything_private_or_hidden(kind, caller):
    assert list(map(str, telling(kind, caller, OTHER_SECRETS))) == []


@pytest.mark.parametrize("caller", MAY_TELL)
def test_officials_learn_of_contacts_and_payments_only_at_the_door_and_in_exports(caller):
    told = operations(telling("night", caller, OTHER_PARTICULARS))
    assert told <= MAY_TELL[caller]
    assert told >= MAY_TELL[caller] - RUNNING_THE_DOOR


@pytest.mark.parametrize("kind", KINDS)
def test_webhooks_and_the_bus_hear_nothing_private_or_hidden(kind):
    one, other = (day(kind, secrets).hall for secrets in (USUAL, OTHER_SECRETS))
    assert one.bus.events == other.bus.events
    assert one.internet.posts == other.internet.posts
    assert {"teams.changed", "hand.recorded", "game.finished"} <= set(one.internet.heard_by("hooks.test"))


def test_no_log_line_has_a_contact_or_a_note(caplog):
    with caplog.at_level(logging.DEBUG):
        today = played("rounds", USUAL)
        list(answers(today, "scorer", requests(today)))
    assert caplog.text
    assert [secret for secret in (USUAL.word, USUAL.phone, "ann@") if secret in caplog.text] == []


@pytest.mark.parametrize(
    "body",
    [
        {"players": ["Zed"], "contact": "quince@example.com" * 20},
        {"players": ["Zed"], "contact": ["quince@example.com"]},
        {"players": ["quince@example.com"]},
        {"players": ["Zed quince@example.com", "Zed"]},
        {"players": ["Cy", "Cy Junior"], "contact": "quince@example.com"},
        {"players": ["Zed"], "note": "quince"},
    ],
)
def test_a_refusal_repeats_no_contact(body):
    today = day("rounds", USUAL)
    with closing(today.restored()) as hall:
        reply = hall.anyone.using(today.tokens["form"]).post(f"{today.organizer.path}/signups", body)
    assert 400 <= reply.status < 500
    assert b"quince" not in reply.content


@pytest.mark.parametrize(
    ("caller", "own_business"),
    [
        ("form", {"sign_up"}),
        ("entrant", {"get_signup", "amend_signup", "cancel_signup"}),
    ],
)
def test_a_players_token_does_its_own_business_and_is_otherwise_the_public(caller, own_business):
    today = day("rounds", USUAL)
    sent, done = list(requests(today)), set()
    both = zip(sent, answers(today, caller, sent), answers(today, "public", sent), strict=True)
    for request, answer, to_public in both:
        is_about_another = any(f"/signups/{id}" in request.address for id in today.signups[1:])
        if request.operation in own_business and not is_about_another:
            done |= {request.operation} if answer.status < 400 else set()
        elif to_public.status == 401 or request.address.startswith(today.league.path):
            assert answer.status in (401, 403), request
        elif request.operation != "get_caller":
            assert (answer.status, answer.text) == (to_public.status, to_public.text), request
    assert done == own_business


@pytest.mark.parametrize(
    "change",
    [{"paid_cents": 4000}, {"status": "accepted"}, {"note": ""}, {"contact": "x"}, {"name": "Rude"}],
    ids=str,
)
def test_an_entrant_cannot_do_the_doors_work_on_its_own_sign_up(change):
    today = day("rounds", USUAL)
    with closing(today.restored()) as hall:
        own = hall.anyone.at(f"{today.organizer.path}/signups/{today.signups[0]}").using(
            today.tokens["entrant"]
        )
        assert own.patch("", change).refusal == (403, "forbidden")
        assert (own.get()["contact"], own.get()["note"]) == ("ann@example.org", None)


def test_the_walk_finds_a_payment_that_shows_only_in_a_total(monkeypatch):
    shown = SignupForm.of

    def leaking(result):
        taken = sum(each.paid_cents for each in result.value.book.registrations)
        return shown(result).model_copy(update={"waiting": taken})

    monkeypatch.setattr(SignupForm, "of", leaking)
    assert telling("rounds", "public", OTHER_PARTICULARS, only="get_form")


def test_the_walk_finds_results_that_are_not_hidden(monkeypatch):
    monkeypatch.setattr(Visibility, "hides_round", lambda self, number: False)
    told = operations(telling("rounds", "table", OTHER_RESULTS))
    assert told >= {"get_game", "get_table", "get_round", "list_rounds", "get_standings", "get_events"}
