"""Route functions name the operations, and view classes the schemas, that generated clients are built on."""

import json
from importlib import import_module
from pathlib import Path

import pytest

RELEASED = json.loads(Path(__file__).with_name("released_names.json").read_text())


def test_every_released_operation_and_schema_keeps_its_name(hall):
    document = hall.anyone.get("/v1/openapi.json").json
    operations = {
        f"{method.upper()} {path}": operation["operationId"]
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    assert {route: operations.get(route) for route in RELEASED["operations"]} == RELEASED["operations"]
    assert set(RELEASED["schemas"]) - document["components"]["schemas"].keys() == set()


@pytest.mark.parametrize("module", RELEASED["python"])
def test_every_public_python_name_is_where_it_was(module):
    assert [name for name in RELEASED["python"][module] if not hasattr(import_module(module), name)] == []
