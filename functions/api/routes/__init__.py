"""The routes, a module for each noun. A route has no rules in it, and no `try`."""

from functools import cache
from importlib import import_module

from core.refusals import NotFound
from functions.api.incoming import Incoming
from functions.api.router import Route, Router

# The busiest first, since they are tried in order, and each is imported only when those before it fail.
MODULES = (
    "games",
    "standings",
    "tables",
    "queue",
    "rounds",
    "teams",
    "signups",
    "registration",
    "rulings",
    "log",
    "staff",
    "tournaments",
    "day_log",
    "rule_sheets",
    "cut",
    "preview",
    "webhooks",
    "export",
    "signals",
    "seasons",
    "screens",
    "network",
    "service",
    "backups",
)


def find_route(request: Incoming) -> tuple[Route, dict[str, str]]:
    """With the parts of the path that it names."""
    method = "GET" if request.is_read else request.method
    for module in MODULES:
        for route in router_in(module).routes:
            if route.method == method and (found := route.pattern.fullmatch(request.path)):
                return route, found.groupdict()
    raise NotFound(f"There is no such route for {method}. The routes are listed at /v1/openapi.json.")


@cache
def router_in(module: str) -> Router:
    router: Router = import_module(f"{__name__}.{module}").route
    return router
