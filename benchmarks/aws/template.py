"""What the stack's template says."""

from functools import cache
from pathlib import Path
from typing import Any

from cfnlint.decode import cfn_yaml


@cache
def template() -> Any:
    return cfn_yaml.loads((Path(__file__).parents[2] / "template.yaml").read_text())


def all_of(type: str) -> list[Any]:
    return [resource for resource in template()["Resources"].values() if resource["Type"] == type]


def megabytes(function: str) -> int:
    properties = template()["Globals"]["Function"] | template()["Resources"][function]["Properties"]
    return int(properties["MemorySize"])
