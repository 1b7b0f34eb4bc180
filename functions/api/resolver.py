"""The routes, mounted on Powertools, which finds the one asked for and validates what it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.event_handler.openapi.exceptions import RequestValidationError
from aws_lambda_powertools.event_handler.openapi.types import OpenAPIResponse
from aws_lambda_powertools.utilities.typing import LambdaContext

from core.refusals import InvalidField, NotFound, Refusal, Unreadable
from functions.api.incoming import Incoming
from functions.api.problems import invalid_fields
from functions.api.router import Route
from functions.api.routes import MODULES, router_in


@dataclass(frozen=True, slots=True)
class Resolved:
    route: Route
    arguments: dict[str, Any]
    # What is wrong with the arguments. It is told only to a caller who may use the route.
    fault: Refusal | None = None


class Resolver:
    """One request at a time, as in Lambda: Powertools keeps the current one in a class attribute."""

    def __init__(self, responses: Callable[[Route], dict[int, OpenAPIResponse]] | None = None) -> None:
        self._app = APIGatewayHttpResolver(enable_validation=True, json_body_deserializer=self._body)
        self._app.exception_handler([RequestValidationError, Unreadable])(self._refused)
        self._responses = responses
        self._unmounted = list(MODULES)
        self._routes: dict[tuple[str, str], Route] = {}
        self._request: Incoming
        self._resolved: Resolved | None = None

    def with_every_route(self) -> APIGatewayHttpResolver:
        while self._unmounted:
            self._mount_next()
        return self._app

    def resolve(self, request: Incoming) -> Resolved:
        self._request, self._resolved = request, None
        method = "GET" if request.is_read else request.method
        # The body is a stand-in: `_body` gives the real one, if the route has a model for it.
        event = {
            "rawPath": request.path,
            "requestContext": {"stage": "$default", "http": {"method": method, "path": request.path}},
            "queryStringParameters": request.query,
            "headers": {},
            "body": "{}",
        }
        self._app.resolve(event, cast(LambdaContext, None))
        # Routes are mounted only as far as the one asked for, so that a cold start pays for no more.
        while self._resolved is None and self._unmounted:
            self._mount_next()
            self._app.resolve(event, cast(LambdaContext, None))
        if self._resolved is None:
            raise NotFound(f"There is no such route for {method}. The routes are listed at /v1/openapi.json.")
        return self._resolved

    def _mount_next(self) -> None:
        router = router_in(self._unmounted[0])
        for route in router.routes:
            self._routes[route.method, route.template] = route
            self._app.route(
                route.path,
                route.method,
                summary=route.summary,
                description=route.function.__doc__,
                operation_id=route.function.__name__,
                tags=[router.tag],
                responses=self._responses(route) if self._responses else None,
            )(self._endpoint(route))
        del self._unmounted[0]

    def _body(self, stand_in: str) -> Any:
        return self._request.json()

    def _endpoint(self, route: Route) -> Callable[..., Response[None]]:
        def endpoint(**arguments: Any) -> Response[None]:
            return self._settle(Resolved(route, arguments, self._unasked_for(route)))

        endpoint.__signature__ = route.signature  # type: ignore[attr-defined]
        return endpoint

    def _refused(self, error: RequestValidationError | Unreadable) -> Response[None]:
        found = self._app.request
        fault = error if isinstance(error, Unreadable) else invalid_fields(error.errors(), self._request)
        return self._settle(Resolved(self._routes[found.method, found.route], found.path_parameters, fault))

    def _settle(self, resolved: Resolved) -> Response[None]:
        self._resolved = resolved
        return Response(204)

    def _unasked_for(self, route: Route) -> Refusal | None:
        """A write refuses anything that it does not know, so that a mistyped word never passes unseen."""
        if self._request.is_read:
            return None
        if unknown := self._request.query.keys() - route.signature.parameters.keys():
            return InvalidField(min(unknown), "There is no such parameter.")
        if not route.takes_body and (body := self._request.json()):
            return InvalidField(
                min(body) if isinstance(body, dict) else "body", "This route takes no fields."
            )
        return None
