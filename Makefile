# Needs only Python 3.11+ and make. `make help` lists the targets.

PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

PY := .venv/bin/python
PYTEST := $(PY) -m pytest -q -n 3 --dist worksteal
ENV := .venv/installed
APP := gateway/kamchatka/gateway/static/index.html
APP_SOURCES := $(shell find pwa -name node_modules -prune -o -type f -print)
OTHER_JAVASCRIPT := --config-path=biome.json ../examples/node ../tests/benchmarks/rival
# What touches Redis, and so runs on each kind of it.
STORE_TESTS := tests/server tests/faults tests/api

.PHONY: run test test-long lint format bench app proto boards examples wheel screenshots constraints tools help

run: $(APP) ## Serve the game. Flags go in ARGS="--port 9000".
	@exec $(PY) -m kamchatka.cli serve $(ARGS)

test: $(APP) tools ## The tests. ARGS go to pytest.
	cd pwa && npm run -s test
	$(PYTEST) $(ARGS)

test-long: $(APP) tools ## Volume runs, long faults, packaging, release 1, every layout, every kind of Redis.
	@$(PY) scripts/get_tools.py --long
	$(PYTEST) -m long --timeout 3600
	FULL_AUDIT=1 $(PYTEST) tests/browser
	$(PYTEST) --redis valkey $(STORE_TESTS)
	$(PYTEST) --redis redis7 $(STORE_TESTS)
	$(PYTEST) --redis cluster $(STORE_TESTS)

lint: tools ## Linters, type checkers, the architecture, and the contract.
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports --no-logo
	.venv/bin/buf lint proto
	.venv/bin/buf format proto --diff --exit-code
	for image in proto/baseline*.binpb; do .venv/bin/buf breaking proto --against $$image || exit; done
	$(PY) scripts/generate_proto.py --check
	$(PY) scripts/generate_app_types.py --check
	cd pwa && npm run -s check && npx biome check $(OTHER_JAVASCRIPT)

format: tools ## Format everything.
	.venv/bin/ruff check --fix-only
	.venv/bin/ruff format
	.venv/bin/buf format proto --write
	cd pwa && npm run -s format && npx biome check --write $(OTHER_JAVASCRIPT)

bench: tools ## Measure the server beside release 1 and boardgame.io. ROWS picks rows; ARGS=--short.
	$(PY) -m tests.benchmarks.speed $(ARGS) $(ROWS)

proto: .venv/installed-dev ## Generate again what derives from proto/.
	$(PY) scripts/generate_proto.py
	$(PY) scripts/generate_app_types.py
	$(PY) scripts/generate_api_reference.py

boards: tools ## Draw the built-in boards again from their plans. ARGS picks boards.
	$(PY) -m scripts.boards.make $(ARGS)

examples: .venv/installed-dev ## Record the OpenAPI document's examples again.
	$(PY) -m tests.gateway.record_examples

app: $(APP) ## Build the PWA.

wheel: .venv/installed-dev ## Build the wheel, with the PWA in it, into dist/.
	$(PY) -m build --wheel

screenshots: $(APP) tools ## Take the README's screenshots again.
	$(PY) -m tests.browser.screenshots

constraints: .venv/installed-dev ## Pin the versions that the environment has now.
	$(PY) scripts/pin_versions.py

help:
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1:\2/p' Makefile | awk -F: '{ printf "%-12s %s\n", $$1, $$2 }'

tools: .venv/installed-dev
	@$(PY) scripts/get_tools.py

$(PY):
	@$(PYTHON) -c 'import sys; sys.exit("Kamchatka needs Python 3.11 or later. Name one: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

$(ENV): pyproject.toml constraints.txt | $(PY)
	$(PY) -m pip install -q -c constraints.txt -e .
	@touch $@

.venv/installed-dev: $(ENV)
	$(PY) -m pip install -q -c constraints.txt -e '.[dev]'
	@touch $@

$(APP): $(APP_SOURCES) | $(ENV)
	$(PY) scripts/build_app.py
