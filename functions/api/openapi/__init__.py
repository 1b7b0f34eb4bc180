"""The OpenAPI document: what Powertools reads from the routes, and then what it cannot know."""

import json
from functools import cache
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver

from functions.api.openapi.events import event_schemas
from functions.api.openapi.examples import add_examples
from functions.api.openapi.operations import add_conventions, add_files, describe
from functions.api.openapi.schemas import for_generators, schemas_of
from functions.api.routes import MODULES, router_in

DESCRIPTION = (
    "Scoring for Spades tournaments. Clients must tolerate new fields, event types, codes and roles. "
    "Every reply has `Server-Time`; every refusal is an RFC 9457 problem with a stable `code`."
)
TOKENS = (
    "The admin's token is the admin key: the file `admin-key` in a laptop's data folder, or the stack's "
    "secret on AWS. With it, `POST /v1/tournaments` gives the `organizer_token`. With that, "
    "`GET /v1/tournaments/{tournament}/tables` gives each table's `token`, and "
    "`POST /v1/tournaments/{tournament}/staff` gives a scorer's or a monitor's. "
    "A season's `organizer_token`, from `POST /v1/seasons`, also runs each of its nights."
)


@cache
def document() -> str:
    routes = [(route, router.tag) for router in map(router_in, MODULES) for route in router.routes]
    app = APIGatewayHttpResolver(enable_validation=True)
    for route, tag in routes:
        describe(app, route, tag)
    spec = json.loads(app.get_openapi_json_schema(title="Spadeboard", version="1", description=DESCRIPTION))
    operations: dict[str, Any] = {}
    schemas = spec["components"]["schemas"] | event_schemas()
    for route, _ in routes:
        operation = operations[route.function.__name__] = spec["paths"][route.template][route.method.lower()]
        schemas |= schemas_of(route.file_or) if route.file_or else {}
        add_conventions(operation, route, schemas)
    add_files(operations)
    add_examples(operations)
    # Powertools' own shape for a 422, which this API never sends.
    for unused in ("HTTPValidationError", "ResponseValidationError", "ValidationError"):
        schemas.pop(unused, None)
    # For the public routes. Said on each of them, it would make a generated client demand a token.
    spec["security"] = [{}, {"token": []}]
    spec["components"] = {
        "schemas": for_generators(schemas),
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": TOKENS}},
    }
    return json.dumps(spec, separators=(",", ":"))
