"""The routes, a module for each noun. A route has no rules in it, and no `try`."""

from importlib import import_module

from functions.api.router import Router

# The busiest first, since they are tried in order, and each is imported only when those before it fail.
MODULES = (
    "games",
    "standings",
    "tables",
    "rounds",
    "teams",
    "registration",
    "rulings",
    "log",
    "staff",
    "tournaments",
    "rule_sheets",
    "webhooks",
    "export",
    "signals",
    "screens",
    "service",
)


def router_in(module: str) -> Router:
    router: Router = import_module(f"{__name__}.{module}").route
    return router
