from dataclasses import dataclass

import pytest

from tests.stack.emulator import Emulator, ministack, sam
from tests.support.aws import dummy_account

NAME = "spadeboard"


@dataclass(frozen=True)
class Stack:
    aws: Emulator
    url: str
    admin_key: str
    outputs: dict
    ids: dict


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sam")
    sam(folder, "build", "--build-dir", folder / "build")
    return folder / "build"


@pytest.fixture(scope="session")
def stack(build, tmp_path_factory):
    with dummy_account(), ministack(tmp_path_factory.mktemp("aws")) as aws:
        sam(
            build.parent,
            *("deploy", "--template-file", build / "template.yaml", "--stack-name", NAME),
            *("--resolve-s3", "--capabilities", "CAPABILITY_IAM", "--no-progressbar"),
            AWS_ENDPOINT_URL=aws.url,
        )
        formation = aws.client("cloudformation")
        (deployed,) = formation.describe_stacks(StackName=NAME)["Stacks"]
        outputs = {each["OutputKey"]: each["OutputValue"] for each in deployed["Outputs"]}
        resources = formation.describe_stack_resources(StackName=NAME)["StackResources"]
        ids = {each["LogicalResourceId"]: each["PhysicalResourceId"] for each in resources}
        secret = aws.client("secretsmanager").get_secret_value(SecretId=outputs["AdminKeyArn"])
        url = f"{aws.url}/_aws/execute-api/{ids['HttpApi']}/$default"
        yield Stack(aws, url, secret["SecretString"], outputs, ids)
        # For whoever has a failure to explain. It lies beside the emulator's own log, in pytest's folder.
        aws.log.with_name("functions.log").write_text(aws.function_logs())
