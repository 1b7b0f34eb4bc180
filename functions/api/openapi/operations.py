"""One route as an OpenAPI operation."""

from inspect import Parameter, Signature
from typing import Annotated, Any, get_args

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from aws_lambda_powertools.event_handler.openapi.params import Path, Query
from aws_lambda_powertools.event_handler.openapi.types import OpenAPIResponse
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from core.actor import Role
from functions.api.openapi.conflicts import conflict_codes
from functions.api.openapi.schemas import reference
from functions.api.problems import PROBLEM
from functions.api.replies import GZIP, JSON, ZIP
from functions.api.router import GAME, Route, is_a
from functions.api.views.csv_file import CSV
from functions.api.views.problem import Problem

_PROBLEMS = {
    400: "The body is unreadable.",
    401: "No valid token for this tournament.",
    403: "The token's role may not do this.",
    404: "There is no such thing.",
    412: "The game has changed since the ETag in If-Match.",
    413: "Past a limit of size.",
    422: "A field or a rule is broken.",
    503: "Busy: retry with the same Idempotency-Key, after Retry-After seconds.",
}
_TOO_MANY = "Too many such requests have come in the last minute: retry after Retry-After seconds."
_ONLY_ON_WRITES = (400, 412)
_FILE = {"schema": {"type": "string", "format": "binary"}}
# The one type of file that every generator of clients knows.
_BYTES = {"application/octet-stream": _FILE}


def describe(app: APIGatewayHttpResolver, route: Route, tag: str) -> None:
    """Powertools reads a function's signature, and should see only what the client supplies."""

    def endpoint() -> None: ...

    endpoint.__signature__ = Signature([_located(each, route) for each in route.supplied.values()])  # type: ignore[attr-defined]
    name, description = route.function.__name__, route.function.__doc__
    app.route(
        route.path,
        route.method,
        summary=route.summary,
        description=description,
        operation_id=name,
        tags=[tag],
        responses=_responses(route),
    )(endpoint)


def _located(parameter: Parameter, route: Route) -> Parameter:
    """With Powertools' own mark of where it comes from, which is too slow to import for a request."""
    if is_a(parameter.annotation, BaseModel):
        return parameter
    field = FieldInfo.from_annotation(parameter.annotation)
    mark = (Path if parameter.name in route.pattern.groupindex else Query)(description=field.description)
    mark.metadata = field.metadata
    return parameter.replace(annotation=Annotated[field.annotation, mark])


def _responses(route: Route) -> dict[int, OpenAPIResponse]:
    content: Any = {JSON: {"model": route.view} if route.view else {"schema": {"type": "object"}}}
    if formats := route.supplied.get("format"):
        content["text/plain" if "text" in get_args(formats.annotation) else CSV] = {
            "schema": {"type": "string"}
        }
    responses: dict[int, OpenAPIResponse] = {200: {"description": "Done.", "content": content}}
    if route.makes:
        responses[200] = {"description": "It was there already.", "content": content}
        responses[201] = {"description": "Made.", "content": content}
    if route.method == "GET":
        responses[304] = {"description": "Unchanged since the ETag in If-None-Match."}
    for status, meaning in _PROBLEMS.items():
        if route.method != "GET" or status not in _ONLY_ON_WRITES:
            responses[status] = {"description": meaning, "content": {PROBLEM: {"model": Problem}}}
    if route.takes_body and route.allowed & {Role.FORM, Role.ENTRANT} and Role.PUBLIC not in route.allowed:
        responses[429] = {"description": _TOO_MANY, "content": {PROBLEM: {"model": Problem}}}
    return responses


def add_files(operations: dict[str, Any]) -> None:
    for name, content_type in (
        ("export_tournament", GZIP),
        ("export_season", GZIP),
        ("download_backup", ZIP),
    ):
        operations[name]["responses"]["200"] = {
            "description": f"The file, as `{content_type}`.",
            "content": {content_type: _FILE} | _BYTES,
        }
    for name in ("import_tournament", "import_season"):
        operations[name]["requestBody"] = {
            "required": True,
            "content": _BYTES | {JSON: {"schema": {"type": "object"}}},
        }


def add_conventions(operation: dict[str, Any], route: Route, schemas: dict[str, Any]) -> None:
    if Role.PUBLIC not in route.allowed:
        operation["security"] = [{"token": []}]
    operation["x-roles"] = sorted(route.allowed)
    header = "If-None-Match" if route.method == "GET" else "Idempotency-Key"
    operation.setdefault("parameters", []).append(
        {"name": header, "in": "header", "schema": {"type": "string"}}
    )
    if route.method != "GET" and route.path.startswith(GAME):
        operation["parameters"].append({"name": "If-Match", "in": "header", "schema": {"type": "string"}})
    if route.file_or:
        as_json = {"schema": reference(route.file_or.__name__)}
        operation["requestBody"] = {"content": {JSON: as_json} | _BYTES}
    if codes := conflict_codes(route):
        operation["responses"]["409"] = operation["responses"]["404"] | {
            "description": f"The request does not fit how things stand: `{'`, `'.join(codes)}`.",
            "x-codes": codes,
        }
    if body := operation.get("requestBody"):
        # A POST with nothing to say may have no body.
        model = schemas.get(body["content"][JSON]["schema"].get("$ref", "").rpartition("/")[2], {})
        body["required"] = "required" in model or "oneOf" in model
