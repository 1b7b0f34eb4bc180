"""From a gateway's event to its reply. Lambda and the local server both come through here."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any

from core.refusals import Invalid, Refusal, Unreadable
from functions.api.arguments import other_arguments, path_arguments
from functions.api.incoming import Incoming
from functions.api.problems import Fault, problem
from functions.api.replies import COMPRESSED_FROM, Reply, preflight
from functions.api.routes import find_route
from functions.api.site import HallNetwork, Site
from functions.services.execution.context import RequestContext
from functions.services.execution.dependencies import Dependencies
from functions.services.ids import is_tournament_id

log = logging.getLogger(__name__)


@dataclass
class RequestLog:
    """What may be logged of a request. None of it is the caller's own text, so none can be a token."""

    route: str | None = None
    tournament: str | None = None
    status: int = 0
    code: str | None = None


class Api:
    def __init__(
        self, deps: Dependencies, network: HallNetwork | None = None, compressed_from: int = COMPRESSED_FROM
    ) -> None:
        """Without a `network`, links have the address that each request came to."""
        self._deps = deps
        self._network = network
        self._compressed_from = compressed_from

    def handle(
        self, event: dict[str, Any], report: Callable[[RequestLog], None] | None = None
    ) -> dict[str, Any]:
        request_id, logged = event["requestContext"]["requestId"], RequestLog()
        try:
            request = Incoming.of(event)
            reply = self._answer(request, logged).to(request).compressed(request, self._compressed_from)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else Fault()
            reply, logged.code = problem(refusal, request_id), refusal.code
            if reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                log.exception("Request %s failed.", request_id)
        logged.status = reply.status
        if report:
            report(logged)
        return reply.for_gateway(self._deps.runner.now(), request_id)

    def _page(self, request: Incoming) -> Reply | None:
        from functions.pages.files import file_at

        if (file := file_at(request.path)) is None:
            return None
        if self._network and file.content_type.startswith("text/html"):
            self._network.note_visit(request.headers.get("x-forwarded-for", ""), request.base_url)
        return Reply(file.text, content_type=file.content_type, headers=file.headers, gzipped=file.gzipped)

    def _answer(self, request: Incoming, logged: RequestLog) -> Reply:
        if request.method == "OPTIONS":
            return preflight()
        if request.is_read and not request.path.startswith("/v1/") and (page := self._page(request)):
            logged.route = "page"
            return page
        request.check_size()
        route, in_path = find_route(request)
        logged.route = route.function.__name__
        arguments = path_arguments(route, in_path, request)
        context = RequestContext(
            route.allowed,
            request.token,
            tournament=arguments.get("tournament", ""),
            round=arguments.get("round", 0),
            table=arguments.get("table", 0),
            signup=arguments.get("signup", 0),
            if_match=request.if_match,
            arrived=request.arrived,
            season=arguments.get("season", ""),
            proviso=route.proviso,
        )
        logged.tournament = context.tournament if is_tournament_id(context.tournament) else None
        # The runner checks the token in the same read as everything else, which keeps a hand to one read.
        # A large body is worth a read of its own, so that no stranger gets one parsed.
        if request.is_large or not context.tournament:
            self._deps.runner.authorize(context)
        context = replace(context, retry=request.retry_key)
        try:
            arguments |= other_arguments(route, request)
        except (Invalid, Unreadable):
            # What is wrong with a request is told only to a caller who may make it.
            self._deps.runner.authorize(context)
            raise
        return route.run(arguments, self._deps, context, Site(request, self._network), request)
