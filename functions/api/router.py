"""Declaring a route: its address, who may call it, and a function from what it is told to what it shows."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from http import HTTPStatus
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin

from pydantic import BaseModel, Field

from core.actor import Role
from core.limits import MAX_TABLE, SIGNUP_IDS
from functions.api.incoming import Incoming
from functions.api.replies import Reply
from functions.api.site import Site
from functions.api.uploads import warning_of_lost_letters
from functions.api.views.view import View
from functions.services.execution.context import Proviso, RequestContext
from functions.services.execution.dependencies import Dependencies
from functions.services.execution.service import Service

TOURNAMENT = "/v1/tournaments/<tournament>"
ROUND = f"{TOURNAMENT}/rounds/<round>"
GAME = f"{ROUND}/games/<table>"
SEASONS = "/v1/seasons"

V = TypeVar("V", bound=View, covariant=True)
F = TypeVar("F", bound=Callable[..., Any])

_IN_PATH = {
    **dict.fromkeys(("tournament", "season", "night"), str),
    "table": Annotated[int, Field(ge=1, le=MAX_TABLE)],
    # Those that tables send are numbered from a million.
    "ruling": Annotated[int, Field(ge=1, le=10**9)],
    "signup": Annotated[int, Field(ge=1, le=SIGNUP_IDS[-1])],
}
_NUMBER_IN_PATH = Annotated[int, Field(ge=1, le=1_000_000)]


@dataclass(frozen=True)
class Made(Generic[V]):
    """201 if the request made it, and 200 if it was there already."""

    view: V
    is_new: bool


class Query:
    """The base of a dataclass of query parameters that several routes take."""


_INJECTED = (Service, Site, Incoming)


@dataclass(frozen=True)
class Route:
    """Its function's parameters are injected by type, or else come from the path, the query or the body."""

    method: str
    path: str
    summary: str
    allowed: frozenset[Role]
    function: Callable[..., View | Made[View] | Reply]
    # For a function that returns a `Reply`: the view that its JSON follows.
    shows: type[View] | None = None
    # For a function that reads its own body, which is a spreadsheet or this.
    file_or: type[BaseModel] | None = None
    # Its work is small whatever the tournament's size. A laptop answers it in the server's own process.
    quick: bool = False
    proviso: Proviso | None = None

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"<(\w+)>", r"(?P<\1>[^/]+)", re.escape(self.path)))

    @cached_property
    def _own(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def supplied(self) -> dict[str, inspect.Parameter]:
        """What the client supplies: every part of the path, and then the query and the body."""
        keyword = inspect.Parameter.KEYWORD_ONLY
        in_path = {
            name: inspect.Parameter(name, keyword, annotation=_IN_PATH.get(name, _NUMBER_IN_PATH))
            for name in self.pattern.groupindex
        }
        return in_path | {
            parameter.name: parameter.replace(kind=keyword)
            for own in self._own.parameters.values()
            for parameter in (_fields(own.annotation) if is_a(own.annotation, Query) else [own])
            if own.name not in in_path and not is_a(own.annotation, _INJECTED)
        }

    @cached_property
    def takes_body(self) -> bool:
        return any(is_a(each.annotation, (Incoming, BaseModel)) for each in self._own.parameters.values())

    @property
    def template(self) -> str:
        """The path as OpenAPI writes it."""
        return self.path.replace("<", "{").replace(">", "}")

    @property
    def makes(self) -> bool:
        return get_origin(self._own.return_annotation) is Made

    @property
    def view(self) -> type[View] | None:
        returns = self._own.return_annotation
        return self.shows if returns is Reply else get_args(returns)[0] if self.makes else returns

    def run(
        self,
        arguments: dict[str, Any],
        deps: Dependencies,
        context: RequestContext,
        site: Site,
        request: Incoming,
    ) -> Reply:
        by_type = {Site: site, Incoming: request}

        def built(kind: Any) -> object:
            if is_a(kind, Query):
                return kind(*(arguments[field.name] for field in _fields(kind)))
            return by_type.get(kind) or kind(deps, context)

        shown = self.function(
            *(
                arguments[name] if name in arguments else built(each.annotation)
                for name, each in self._own.parameters.items()
            )
        )
        if isinstance(shown, Reply):
            return shown
        view, is_new = (shown.view, shown.is_new) if isinstance(shown, Made) else (shown, False)
        reply = warning_of_lost_letters(view, request).reply()
        return replace(reply, status=HTTPStatus.CREATED) if is_new else reply


def _fields(query: type[Query]) -> list[inspect.Parameter]:
    return list(inspect.signature(query).parameters.values())


def is_a(annotation: object, kinds: type | tuple[type, ...]) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, kinds)


class Router:
    def __init__(self, tag: str, prefix: str = "") -> None:
        self.tag = tag
        self.routes: list[Route] = []
        self._prefix = prefix

    def __call__(
        self,
        address: str,
        summary: str,
        allowed: frozenset[Role],
        shows: type[View] | None = None,
        file_or: type[BaseModel] | None = None,
        quick: bool = False,
        proviso: Proviso | None = None,
    ) -> Callable[[F], F]:
        """`address` is a method and what follows the prefix, as in "POST /hands"."""
        method, _, path = address.partition(" ")

        def register(function: F) -> F:
            route = Route(
                method, self._prefix + path, summary, allowed, function, shows, file_or, quick, proviso
            )
            self.routes.append(route)
            return function

        return register
