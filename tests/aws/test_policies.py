"""What each function does in a tour of the product, against what the template allows it."""

import os
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from cfnlint.decode import cfn_yaml

from tests.aws.cloud import Weather, cloud_under
from tests.aws.evening import drawn, play

TEMPLATE = cfn_yaml.loads((Path(__file__).parents[2] / "template.yaml").read_text())
FUNCTIONS = {
    name: resource["Properties"]
    for name, resource in TEMPLATE["Resources"].items()
    if resource["Type"] == "AWS::Serverless::Function"
}
# Calls that IAM knows by another name.
ACTIONS = {"SendMessageBatch": "SendMessage"}
IN_A_TRANSACTION = {
    "Put": "PutItem",
    "Delete": "DeleteItem",
    "Update": "UpdateItem",
    "ConditionCheck": "ConditionCheckItem",
}


class WatchedEnvironment(dict):
    """Notes the variables that the product asks for, and not those that its libraries do."""

    def __init__(self, variables):
        super().__init__(variables)
        self.asked_for = set()

    def __getitem__(self, name):
        self._note(name)
        return super().__getitem__(name)

    def get(self, name, default=None):
        self._note(name)
        return super().get(name, default)

    def _note(self, name):
        if sys._getframe(2).f_globals["__name__"].partition(".")[0] in ("core", "infra", "functions"):
            self.asked_for.add(name)


@pytest.fixture(scope="module")
def tour():
    with (
        cloud_under(Weather()) as cloud,
        patch.object(os, "environ", WatchedEnvironment(os.environ)) as environ,
    ):
        play(cloud)
        organizer = drawn(cloud, name="With a webhook")
        webhook = organizer.post("/webhooks", {"url": "https://receiver.test/spades"}).ok()["id"]
        organizer.post("/rounds/1/start").ok()
        organizer.post("/repair").ok()
        organizer.post(f"/webhooks/{webhook}/test").ok()
        cloud.wait(0)
        cloud.deliver_webhooks()
        assert organizer.get(f"/webhooks/{webhook}/deliveries").ok()["deliveries"]
        organizer.delete(f"/webhooks/{webhook}").ok()

        body = {"name": "Winter League"}
        season = f"/v1/seasons/{cloud.admin.post('/v1/seasons', body).ok()['id']}"
        night = cloud.admin.post(f"{season}/nights", {"name": "Week 1", "members": []}).ok()["id"]
        cloud.admin.post(f"/v1/tournaments/{night}/teams", {"teams": [{"name": "Walk-ins"}]}).ok()
        cloud.admin.delete(season).ok()
        cloud.wait(0)

        used = defaultdict(set)
        for invocation in cloud.invocations:
            resources = resources_of(invocation.function, cloud.stack.environ)
            used[invocation.function] |= {
                (f"{call.service}:{action}", resources[call.service, address])
                for call in invocation.calls
                for action, address in needs(call)
            }
        return SimpleNamespace(used=used, variables=environ.asked_for)


def needs(call):
    """Each action in a call, with the name, URL or ARN that it acts on."""
    match call.params:
        case {"TransactItems": items}:
            return [(IN_A_TRANSACTION[kind], each[kind]["TableName"]) for each in items for kind in each]
        case {"RequestItems": tables}:
            return [(call.operation, table) for table in tables]
        case {"TableName": address} | {"QueueUrl": address} | {"SecretId": address}:
            return [(ACTIONS.get(call.operation, call.operation), address)]
        case {"Entries": entries}:
            return [(call.operation, entry["EventBusName"]) for entry in entries]
    raise AssertionError(f"What does {call.operation} need?")


def variables_of(function):
    own = FUNCTIONS[function].get("Environment", {}).get("Variables", {})
    return TEMPLATE["Globals"]["Function"]["Environment"]["Variables"] | own


def resources_of(function, environ):
    """The template's name for each of the mock stack's resources, by its service and address."""
    variables = variables_of(function)
    names = [(resource_in(variables[variable]), address) for variable, address in environ.items()]
    return {
        (TEMPLATE["Resources"][name]["Type"].split("::")[1].lower(), address): name for name, address in names
    }


def resource_in(reference):
    match reference:
        case {"Ref": name} | {"Fn::GetAtt": [name, "Arn" | "Id"]}:
            return name
    raise AssertionError(f"{reference} is not one resource of the stack.")


def allowed(function):
    statements = [each for policy in FUNCTIONS[function]["Policies"] for each in policy["Statement"]]
    assert {each["Effect"] for each in statements} == {"Allow"}
    return {
        (action, resource_in(resource))
        for each in statements
        for action in listed(each["Action"])
        for resource in listed(each["Resource"])
    }


def listed(value):
    return value if isinstance(value, list) else [value]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_may_do_all_that_it_does_and_no_more(tour, function):
    assert tour.used[function] == allowed(function)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_every_variable_that_the_code_reads_is_set(tour, function):
    assert "TABLE_NAME" in tour.variables
    assert tour.variables <= set(variables_of(function))


def test_only_the_api_may_read_the_admin_key():
    reading = ("secretsmanager:GetSecretValue", "AdminKey")
    assert [function for function in FUNCTIONS if reading in allowed(function)] == ["ApiFunction"]
