"""Declaring a route: its address, who may call it, and a function from what it is told to what it shows."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from http import HTTPStatus
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin

from aws_lambda_powertools.event_handler.openapi.params import Path
from pydantic import BaseModel

from core.actor import Role
from core.limits import MAX_TABLE
from functions.api.incoming import Incoming
from functions.api.replies import Reply
from functions.api.views.view import View
from functions.services.context import RequestContext
from functions.services.dependencies import Dependencies

TOURNAMENT = "/v1/tournaments/<tournament>"
ROUND = f"{TOURNAMENT}/rounds/<round>"
GAME = f"{ROUND}/games/<table>"

V = TypeVar("V", bound=View, covariant=True)
F = TypeVar("F", bound=Callable[..., Any])

_IN_PATH = {
    "tournament": Annotated[str, Path()],
    "table": Annotated[int, Path(ge=1, le=MAX_TABLE)],
}
_NUMBER_IN_PATH = Annotated[int, Path(ge=1, le=1_000_000)]


@dataclass(frozen=True, slots=True)
class Site:
    """The service itself, as the caller reaches it."""

    url: str
    openapi: Callable[[], str]


@dataclass(frozen=True)
class Made(Generic[V]):
    """201 if the request made it, and 200 if it was there already."""

    view: V
    is_new: bool


@dataclass(frozen=True)
class Route:
    """A parameter of type `Desk`, `Call`, `Site` or `Incoming` is handed in; the rest are validated."""

    method: str
    path: str
    summary: str
    allowed: frozenset[Role]
    function: Callable[..., View | Made[View] | Reply]
    # For a function that returns a `Reply`: the view that its JSON follows.
    shows: type[View] | None = None
    # For a function that reads its own body, which is a spreadsheet or this.
    file_or: type[BaseModel] | None = None

    @cached_property
    def _own(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def signature(self) -> inspect.Signature:
        """What the client supplies."""
        in_path = {name: _IN_PATH.get(name, _NUMBER_IN_PATH) for name in re.findall(r"<(\w+)>", self.path)}
        keyword = inspect.Parameter.KEYWORD_ONLY
        return inspect.Signature(
            [inspect.Parameter(name, keyword, annotation=kind) for name, kind in in_path.items()]
            + [
                parameter.replace(kind=keyword)
                for name, parameter in self._own.parameters.items()
                if name not in in_path
                and parameter.annotation not in (Dependencies, RequestContext, Site, Incoming)
            ]
        )

    @property
    def template(self) -> str:
        """The path as OpenAPI writes it."""
        return self.path.replace("<", "{").replace(">", "}")

    @cached_property
    def takes_body(self) -> bool:
        kinds = (parameter.annotation for parameter in self._own.parameters.values())
        return any(
            kind is Incoming or (isinstance(kind, type) and issubclass(kind, BaseModel)) for kind in kinds
        )

    @property
    def makes(self) -> bool:
        return get_origin(self._own.return_annotation) is Made

    @property
    def view(self) -> type[View] | None:
        returns = self._own.return_annotation
        return self.shows if returns is Reply else get_args(returns)[0] if self.makes else returns

    def run(self, handed_in: dict[type, object], arguments: dict[str, Any]) -> Reply:
        shown = self.function(
            *(
                arguments[name] if name in arguments else handed_in[parameter.annotation]
                for name, parameter in self._own.parameters.items()
            )
        )
        if isinstance(shown, Made):
            return replace(shown.view.reply(), status=HTTPStatus.CREATED if shown.is_new else HTTPStatus.OK)
        return shown if isinstance(shown, Reply) else shown.reply()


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
    ) -> Callable[[F], F]:
        """`address` is a method and what follows the prefix, as in "POST /hands"."""
        method, _, path = address.partition(" ")

        def register(function: F) -> F:
            self.routes.append(Route(method, self._prefix + path, summary, allowed, function, shows, file_or))
            return function

        return register
