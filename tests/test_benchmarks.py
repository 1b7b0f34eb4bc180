"""`make bench` is too slow for every change, but a rename should not leave it unable to start."""

from importlib import import_module
from pkgutil import walk_packages

import pytest

import benchmarks

# The peer's script needs a library that only the benchmark installs.
MODULES = [
    module.name
    for module in walk_packages(benchmarks.__path__, "benchmarks.")
    if not module.name.endswith(("__main__", "by_swisspair", "cold.floor", "cold.runtime"))
]


@pytest.mark.parametrize("name", MODULES)
def test_each_benchmark_finds_the_code_and_the_constants_that_it_names(name):
    assert import_module(name).__name__ == name
