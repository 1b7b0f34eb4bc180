"""Checking what a client supplies in the path, the query and the body against what a route takes."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from core.refusals import InvalidField
from functions.api.incoming import Incoming
from functions.api.problems import invalid_fields
from functions.api.router import Route, is_a
from functions.storage.codec import adapter

M = TypeVar("M", bound=BaseModel)


def path_arguments(route: Route, in_path: Mapping[str, str], request: Incoming) -> dict[str, Any]:
    return {
        name: _validated(route.supplied[name].annotation, text, ("path", name), request)
        for name, text in in_path.items()
    }


def other_arguments(route: Route, request: Incoming) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for name, parameter in route.supplied.items():
        kind = parameter.annotation
        if name in route.pattern.groupindex:
            continue
        if is_a(kind, BaseModel):
            arguments[name] = body_as(kind, request)
        elif name in request.query:
            arguments[name] = _validated(kind, request.query[name], ("query", name), request)
        else:
            arguments[name] = parameter.default
    if not request.is_read:
        _refuse_the_unknown(route, request)
    return arguments


def body_as(model: type[M], request: Incoming) -> M:
    if (body := request.json()) is None:
        raise InvalidField("body", "This field is required.")
    validated: M = _validated(model, body, ("body",), request)
    return validated


def _validated(kind: type, value: object, place: tuple[str, ...], request: Incoming) -> Any:
    try:
        return adapter(kind).validate_python(value)
    except ValidationError as error:
        faults = [{**fault, "loc": (*place, *fault["loc"])} for fault in error.errors()]
        raise invalid_fields(faults, request) from None


def _refuse_the_unknown(route: Route, request: Incoming) -> None:
    """A write refuses anything that it does not know, so that a mistyped word never passes unseen."""
    if unknown := request.query.keys() - route.supplied.keys():
        raise InvalidField(min(unknown), "There is no such parameter.")
    if not route.takes_body and (body := request.json()):
        raise InvalidField(min(body) if isinstance(body, dict) else "body", "This route takes no fields.")
