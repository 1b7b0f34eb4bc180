import json
from pathlib import Path

import pytest
from cfnlint.api import lint
from cfnlint.decode import cfn_yaml

from tests.support.aws import STREAM_FILTER, TABLE_SHAPE, dummy_account, mock_stack

TEXT = (Path(__file__).parents[1] / "template.yaml").read_text()
TEMPLATE = cfn_yaml.loads(TEXT)
TABLE_ACTIONS = {"dynamodb:BatchGetItem", "dynamodb:Query", "dynamodb:PutItem", "dynamodb:DeleteItem"}


def properties(resource):
    return TEMPLATE["Resources"][resource]["Properties"]


def event_source(function):
    (source,) = properties(function)["Events"].values()
    return source["Properties"]


def test_the_template_passes_cfn_lint():
    with dummy_account():
        assert lint(TEXT) == []


def test_the_mock_stack_has_the_templates_variables():
    with mock_stack() as stack:
        assert set(stack.environ) == set(TEMPLATE["Globals"]["Function"]["Environment"]["Variables"])


def test_the_mock_stack_has_the_templates_table_and_stream_filter():
    assert {name: properties("Table")[name] for name in TABLE_SHAPE} == TABLE_SHAPE
    (only,) = event_source("RelayFunction")["FilterCriteria"]["Filters"]
    assert json.loads(only["Pattern"]) == STREAM_FILTER


def test_the_gateway_leaves_paths_and_cors_to_the_function():
    assert properties("HttpRoute")["RouteKey"] == properties("HttpStage")["StageName"] == "$default"
    assert "CorsConfiguration" not in properties("HttpApi")


@pytest.mark.parametrize(
    ("function", "others"),
    [
        ("ApiFunction", {"secretsmanager:GetSecretValue"}),
        ("RelayFunction", {"sqs:SendMessage", "events:PutEvents"}),
        ("ClockFunction", {"sqs:SendMessage"}),
    ],
)
def test_a_function_may_use_the_table_and_only_what_else_its_job_needs(function, others):
    (policy,) = properties(function)["Policies"]
    assert {action for each in policy["Statement"] for action in each["Action"]} == TABLE_ACTIONS | others


@pytest.mark.parametrize("function", ["RelayFunction", "ClockFunction"])
def test_the_relay_and_clock_may_wake_themselves_and_fail_part_of_a_batch(function):
    assert properties(function)["RecursiveLoop"] == "Allow"
    assert event_source(function)["FunctionResponseTypes"] == ["ReportBatchItemFailures"]


def test_nothing_but_its_own_delay_holds_a_timer_back():
    assert "MaximumBatchingWindowInSeconds" not in event_source("ClockFunction")
    assert "FifoQueue" not in properties("TimerQueue")


def test_a_timer_is_not_sent_again_while_the_clock_may_still_be_on_it():
    assert properties("TimerQueue")["VisibilityTimeout"] > properties("ClockFunction")["Timeout"]
