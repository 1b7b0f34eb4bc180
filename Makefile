# Needs only make and Python 3.11 to 3.13. Each target installs what it uses into .venv.
#   make serve ARGS="--port 9000"     make test ARGS="-k referee"     make test PYTHON=python3.13

PYTHON ?= python3
SECONDS := 600
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := $(BIN)/uv pip compile --quiet --no-annotate --custom-compile-command "make lock"
ANYWHERE := --universal --python-version 3.11
ON_LAMBDA := --python-version 3.13 --python-platform x86_64-manylinux_2_34
# The command, the server and the demo's client, with what only they bring in.
LOCAL_ONLY := ifaddr anyio click filelock h11 httpcore httptools httpx idna platformdirs uvicorn
THROUGH_THE_EDGE := tests/functions/api/games tests/functions/api/teams tests/functions/api/standings \
	tests/functions/local/test_check.py tests/pages/test_edge.py tests/pages/test_whole_tournament.py

.PHONY: help serve demo app app-test wine test screens lint check check-url edge browsers clients stack sweep fuzz bench lock

help:
	@echo "make serve     run the API on this machine"
	@echo "make demo      watch a whole tournament being played"
	@echo "make app       build dist/spadeboard, one program that needs no Python"
	@echo "make app-test  build that program, and try it"
	@echo "make wine      try the same code on Windows Python, under Wine"
	@echo "make test      run the tests"
	@echo "make screens   try the pages in Chromium"
	@echo "make lint      check style, types and the direction of imports"
	@echo "make check     lint and test"
	@echo "make check-url try the deployed stack at URL=..."
	@echo "make edge      try the API and the pages behind a stand-in for CloudFront"
	@echo "make browsers  try the pages in WebKit and Firefox"
	@echo "make clients   generate a Python and a TypeScript client, and play a tournament with each"
	@echo "make stack     build for Lambda, deploy to an emulator of AWS, and play on it"
	@echo "make sweep     draw 4 to 64 individuals over every number of rounds, and count"
	@echo "make fuzz      fuzz the readers of rosters, imports and bodies, for SECONDS=600"
	@echo "make bench     measure speed and cost, beside peers and floors"
	@echo "make lock      pin the dependencies again, after a change to pyproject.toml"

serve demo: .venv/serve.installed
	@$(BIN)/spadeboard $@ $(ARGS)

app: .tools/app/installed
	@.tools/app/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --force-reinstall .
	.tools/app/bin/pyinstaller --noconfirm --log-level WARN --workpath .tools/app/work program/spadeboard.spec

app-test: app .venv/dev.installed
	PROGRAM=dist/spadeboard $(BIN)/pytest tests/program $(ARGS)

wine: .venv/dev.installed .tools/windows/installed
	PROGRAM=program/wine $(BIN)/pytest tests/program $(ARGS)

test: .venv/dev.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

screens: .venv/dev.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 tests/pages $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

check: lint test

check-url: .venv/serve.installed
	@$(BIN)/spadeboard check --url "$(URL)"

edge: .venv/dev.installed
	$(BIN)/pytest --edge --numprocesses auto --maxprocesses 4 $(THROUGH_THE_EDGE) $(ARGS)

browsers: .venv/dev.installed
	@command -v xvfb-run >/dev/null || { echo "WebKit needs xvfb-run: see docs/pages.md."; exit 1; }
	PATH="$$PATH:$(CURDIR)/.tools/geckodriver/bin" xvfb-run --auto-servernum $(BIN)/pytest tests/browsers $(ARGS)

clients: .venv/dev.installed .tools/python-client/installed .tools/typescript-client/installed
	$(BIN)/pytest tests/clients $(ARGS)

stack: .venv/dev.installed .tools/sam/installed .tools/ministack/installed
	$(BIN)/pytest tests/stack $(ARGS)

sweep: .venv/dev.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 tests/sweep $(ARGS)

fuzz: .venv/dev.installed .venv/fuzz.installed
	$(BIN)/python -m tests.fuzz --seconds $(SECONDS)

bench: .venv/dev.installed
	@$(BIN)/python -m benchmarks $(ARGS)

# Versions stay as they are where they can; ARGS=--upgrade moves them. serve.txt, app.txt and lambda.txt follow dev.txt.
lock: | $(BIN)/pip
	$(INSTALL) uv
	$(COMPILE) $(ANYWHERE) pyproject.toml --group dev --output-file requirements/dev.txt $(ARGS)
	$(COMPILE) $(ANYWHERE) pyproject.toml --constraints requirements/dev.txt --output-file requirements/serve.txt
	$(COMPILE) $(ANYWHERE) pyproject.toml --group app --constraints requirements/dev.txt --output-file requirements/app.txt $(ARGS)
	$(COMPILE) $(ON_LAMBDA) pyproject.toml --constraints requirements/dev.txt $(LOCAL_ONLY:%=--no-emit-package %) --output-file requirements/lambda.txt
	$(COMPILE) $(ANYWHERE) --group fuzz --output-file requirements/fuzz.txt $(ARGS)
	$(COMPILE) --universal --python-version 3.13 requirements/sam.in --output-file requirements/sam.txt $(ARGS)
	$(COMPILE) --universal --python-version 3.13 requirements/ministack.in --output-file requirements/ministack.txt $(ARGS)
	$(COMPILE) --universal --python-version 3.13 requirements/python-client.in --output-file requirements/python-client.txt $(ARGS)

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing $< into .venv"
	@$(INSTALL) --requirement $<
	@$(INSTALL) --no-deps --editable .
	@$(BIN)/pip check || { echo "The lock is behind pyproject.toml: run make lock."; exit 1; }
	@touch $@

# An environment of its own, so that no test tool is packed.
.tools/app/installed: requirements/app.txt | $(BIN)/pip
	@echo "Installing $< into $(@D)"
	@$(BIN)/python -m venv $(@D)
	@$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-compile --requirement $<
	@touch $@

# Python 3.12 crashes in Wine 8. It needs no pip: uv installs from outside, reading the lock as Windows would.
.tools/windows/installed: requirements/serve.txt program/process_prng.c | $(BIN)/pip
	@for program in wine x86_64-w64-mingw32-gcc micromamba; do command -v $$program >/dev/null || { echo "This needs $$program: see docs/laptop.md."; exit 1; }; done
	[ -e $(@D)/python/python.exe ] || MAMBA_ADD_PIP_AS_PYTHON_DEPENDENCY=false micromamba create --quiet --yes --prefix $(CURDIR)/$(@D)/python --platform win-64 --channel conda-forge python=3.11
	x86_64-w64-mingw32-gcc -shared -o $(@D)/python/bcryptprimitives.dll program/process_prng.c -ladvapi32
	$(INSTALL) uv
	$(BIN)/uv pip install --quiet --target $(@D)/packages --python-platform windows --python-version 3.11 --requirement $< .
	WINEPREFIX=$(CURDIR)/$(@D)/prefix WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= wine winecfg -v win10
	@touch $@

.tools/typescript-client/installed: $(wildcard requirements/typescript-client/package*.json)
	@command -v npm >/dev/null || { echo "This needs Node 20 or later, with npm."; exit 1; }
	@echo "Installing requirements/typescript-client into $(@D)"
	@mkdir -p $(@D) && cp $^ $(@D)
	@cd $(@D) && npm ci --loglevel error --ignore-scripts --no-audit --no-fund
	@touch $@

# SAM and the emulator each pin their own boto3, and the emulator runs the functions on its own Python.
.tools/%/installed: requirements/%.txt
	@echo "Installing $< into $(@D)"
	@python=$$(artifact/find-python --or-install .tools/python) && "$$python" -m venv --clear $(@D)
	@$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-compile --requirement $<
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Spadeboard needs Python 3.11 or later: try PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
