# Needs only make and Python 3.11 to 3.13. Each target installs what it uses into .venv.
#   make serve ARGS="--port 9000"     make test ARGS="-k referee"     make test PYTHON=python3.13

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock"

.PHONY: help serve demo test lint check lock

help:
	@echo "make serve   run the API on this machine"
	@echo "make demo    watch a whole tournament being played"
	@echo "make test    run the tests"
	@echo "make lint    check style, types and the direction of imports"
	@echo "make check   lint and test"
	@echo "make lock    pin the dependencies again, after a change to pyproject.toml"

serve demo: .venv/serve.installed
	@$(BIN)/spadeboard $@ $(ARGS)

test: .venv/dev.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

check: lint test

# Versions stay as they are where they can; ARGS=--upgrade moves them. Every file pins what dev.txt pins.
lock: | $(BIN)/pip
	$(INSTALL) uv
	$(COMPILE) pyproject.toml --group dev --output-file requirements/dev.txt $(ARGS)
	$(COMPILE) pyproject.toml --constraints requirements/dev.txt --output-file requirements/serve.txt

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing $< into .venv"
	@$(INSTALL) --requirement $<
	@$(INSTALL) --no-deps --editable .
	@$(BIN)/pip check || { echo "The lock is behind pyproject.toml: run make lock."; exit 1; }
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Spadeboard needs Python 3.11 or later: try PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
