"""What `sam build` packs. The emulator lends functions its own packages, so it hides a missing one."""

import subprocess
from importlib.metadata import distributions

import pytest
from cfnlint.decode import cfn_yaml

from tests.stack.emulator import MINISTACK
from tests.support.server import CHECKOUT

HANDLERS = {
    name: resource["Properties"]["Handler"]
    for name, resource in cfn_yaml.load(CHECKOUT / "template.yaml")["Resources"].items()
    if resource["Type"] == "AWS::Serverless::Function"
}


def run_bare(artifact, code):
    """On Python 3.13 with no site-packages, so that only the standard library and the artifact are there."""
    command = (MINISTACK / "python", "-E", "-S", "-B", "-c", code)
    run = subprocess.run(command, cwd=artifact, env={}, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout.strip()


@pytest.mark.parametrize(("function", "handler"), HANDLERS.items())
def test_each_handler_loads_from_the_artifact_alone(build, function, handler):
    module, _, name = handler.rpartition(".")
    assert run_bare(build / function, f"from {module} import {name}; print(callable({name}))") == "True"


def test_so_does_every_import_even_one_that_waits_for_its_route(build):
    code = """
import ast, importlib, pathlib

def imports(node):
    match node:
        case ast.If(test=ast.Name("TYPE_CHECKING")):
            return []
        case ast.Import(names):
            return [each.name for each in names]
        case ast.ImportFrom(module):
            return [module]
    return [name for child in ast.iter_child_nodes(node) for name in imports(child)]

files = [file for ours in ("core", "infra", "functions") for file in pathlib.Path(ours).rglob("*.py")]
for name in {name for file in files for name in imports(ast.parse(file.read_bytes()))}:
    print(importlib.import_module(name).__name__)
"""
    assert {"botocore.session", "rustworkx"} <= set(run_bare(build / "ApiFunction", code).split())


def test_the_artifact_can_make_a_client_for_each_service_that_the_product_calls(build):
    code = """
import os, typing
from infra import aws

os.environ.update(
    AWS_DEFAULT_REGION="us-east-1",
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
)
print(*(aws.client(service).meta.endpoint_url for service in typing.get_args(aws.Service)))
"""
    assert run_bare(build / "ApiFunction", code).split() == [
        f"https://{service}.us-east-1.amazonaws.com"
        for service in ("dynamodb", "events", "secretsmanager", "sqs")
    ]


def test_the_artifact_holds_the_locked_packages_and_no_others(build):
    lines = (CHECKOUT / "requirements/lambda.txt").read_text().splitlines()
    packed = distributions(path=[str(build / "ApiFunction")])
    assert {f"{each.name.lower().replace('_', '-')}=={each.version}" for each in packed} == {
        line for line in lines if not line.startswith("#")
    }


@pytest.mark.parametrize(
    "name", ["functions/local", "uvicorn", "httptools", "click", "httpx", "tests", "moto", "pytest", ".venv"]
)
def test_nothing_of_the_local_server_or_the_tests_is_packed(build, name):
    assert (build / "ApiFunction/functions").is_dir()
    assert not (build / "ApiFunction" / name).exists()


def test_the_artifact_fits_lambdas_250_megabytes(build):
    assert sum(file.stat().st_size for file in (build / "ApiFunction").rglob("*")) < 250 * 2**20
