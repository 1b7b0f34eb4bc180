"""schemathesis sends each route what its schema allows and what it does not."""

import json
from http import HTTPStatus

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from functions.api.openapi import document
from functions.api.routes import MODULES, router_in
from tests.support.hall import hand

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
ROUTES = [route for module in MODULES for route in router_in(module).routes]


def as_wsgi(client):
    def application(environ, start_response):
        headers = {
            name[5:].replace("_", "-"): value for name, value in environ.items() if name.startswith("HTTP_")
        }
        headers |= {
            "AUTHORIZATION": f"Bearer {client.token}",
            "CONTENT-TYPE": environ.get("CONTENT_TYPE", ""),
        }
        body = environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0))
        reply = client.using(None).send(
            environ["REQUEST_METHOD"], environ["REQUEST_URI"], body, headers=headers
        )
        start_response(f"{reply.status} {HTTPStatus(reply.status).phrase}", list(reply.headers.items()))
        return [reply.content]

    return application


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(json.loads(document()))


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.function.__name__)
def test_no_request_gets_a_500_or_a_reply_outside_the_schema(hall, schema, route):
    organizer = hall.started(7)
    organizer.game().post("/hands", hand(1, ([4, 3], 8), (6, 5), dealer="west")).ok()
    hall.settle()
    operation = schema[route.template][route.method]
    application = as_wsgi(hall.admin)
    # A made-up address finds nothing, so each case is also sent to one that exists.
    real = {parameter.name: 1 for parameter in operation.path_parameters} | {"tournament": organizer.id}

    @given(operation.as_strategy() | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE))
    @settings(max_examples=15, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    def send(case):
        case.validate_response(case.call(app=application), checks=CHECKS)
        if case.path_parameters:
            case.path_parameters = {name: real[name] for name in case.path_parameters}
            case.validate_response(case.call(app=application), checks=CHECKS)

    send()
