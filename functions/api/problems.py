"""The one place where a refusal becomes an RFC 9457 problem."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from http import HTTPStatus
from typing import Any
from uuid import uuid4

from pydantic_core import to_json

from core import refusals, text_patterns
from core.refusals import Refusal
from functions.api.incoming import Incoming
from functions.api.replies import Reply
from functions.api.views.games import GameView
from functions.services.execution.result import ServiceResult

PROBLEM = "application/problem+json"
FAULTS_SHOWN = 50

_STATUSES: dict[type, HTTPStatus] = {
    refusals.Unreadable: HTTPStatus.BAD_REQUEST,
    refusals.InvalidToken: HTTPStatus.UNAUTHORIZED,
    refusals.Forbidden: HTTPStatus.FORBIDDEN,
    refusals.NotFound: HTTPStatus.NOT_FOUND,
    refusals.WrongState: HTTPStatus.CONFLICT,
    refusals.Stale: HTTPStatus.PRECONDITION_FAILED,
    refusals.TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    refusals.Invalid: HTTPStatus.UNPROCESSABLE_ENTITY,
    refusals.TooManyRequests: HTTPStatus.TOO_MANY_REQUESTS,
    refusals.Busy: HTTPStatus.SERVICE_UNAVAILABLE,
    Refusal: HTTPStatus.INTERNAL_SERVER_ERROR,
}
_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "60"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}
_PLAIN_WORDS = {
    "missing": "This field is required.",
    "extra_forbidden": "There is no such field.",
    "model_type": "This must be an object.",
    "model_attributes_type": "This must be an object.",
    "tuple_type": "This must be a list.",
    "list_type": "This must be a list.",
}


class Fault(Refusal):
    code = "internal_error"

    def __init__(self) -> None:
        super().__init__(
            "Something went wrong on our side. It is safe to retry with the same Idempotency-Key."
        )


def problem(refusal: Refusal, request_id: str) -> Reply:
    status = next(_STATUSES[kind] for kind in type(refusal).__mro__ if kind in _STATUSES)
    facts = {
        name: GameView.of(fact) if isinstance(fact, ServiceResult) else fact
        for name, fact in refusal.facts.items()
    }
    body = {"type": "about:blank", "title": status.phrase, "status": status.value, "code": refusal.code}
    text = to_json(body | {"detail": refusal.detail, "request_id": request_id} | facts).decode()
    return Reply(text, status, PROBLEM, headers=_HEADERS.get(status, {}))


def problem_reply(refusal: Refusal, now: datetime) -> dict[str, Any]:
    """For a request that never reaches the API."""
    request_id = str(uuid4())
    return problem(refusal, request_id).for_gateway(now, request_id)


def invalid_fields(faults: Sequence[Mapping[str, Any]], request: Incoming) -> Refusal:
    """From pydantic's errors, whose `loc` starts with where they were found: path, query or body."""
    body = request.json if any(fault["loc"][0] == "body" for fault in faults) else None
    errors = []
    for fault in faults[:FAULTS_SHOWN]:
        source, *place = fault["loc"]
        if source == "path":
            return refusals.NotFound(f"There is no such {place[0]}.")
        if _is_echo(fault, faults):
            continue
        if fault["type"] in ("union_tag_invalid", "union_tag_not_found"):
            place = [*_in(body, place), fault["ctx"]["discriminator"].strip("'")]
        elif source == "body":
            place = _in(body, place, is_missing=fault["type"] == "missing")
        errors.append({"field": _dotted(place) or "body", "message": _message(fault)})
    first = errors[0]
    return refusals.Invalid(f"{first['field']}: {first['message']}", errors=errors)


def _is_echo(fault: Mapping[str, Any], faults: Sequence[Mapping[str, Any]]) -> bool:
    """Pydantic drops a list's faulty items, and then finds the list too short."""
    depth = len(fault["loc"])
    return fault["type"] == "too_short" and any(
        len(other["loc"]) > depth and other["loc"][:depth] == fault["loc"] for other in faults
    )


def _in(body: Any, place: Sequence[Any], is_missing: bool = False) -> list[str | int]:
    """The steps that are really in the body. Pydantic adds one for each branch of a union."""
    steps = []
    for index, step in enumerate(place, 1):
        if isinstance(body, dict | list) and step in (body if isinstance(body, dict) else range(len(body))):
            steps.append(step)
            body = body[step]
        elif is_missing and index == len(place):
            steps.append(step)
    return steps


def _dotted(place: Sequence[str | int]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place).removeprefix(".")


def _message(fault: Mapping[str, Any]) -> str:
    if fault["type"].startswith("union_tag"):
        choices = fault["ctx"].get("expected_tags")
        return f"This must be one of {choices}." if choices else _PLAIN_WORDS["missing"]
    if fault["type"] == "string_pattern_mismatch" and fault["ctx"]["pattern"] in text_patterns.IN_WORDS:
        return text_patterns.IN_WORDS[fault["ctx"]["pattern"]]
    said = (
        fault["msg"].removeprefix("Value error, ").replace("Tuple", "List").replace(" after validation", "")
    )
    return _PLAIN_WORDS.get(fault["type"]) or said.rstrip(".") + "."
