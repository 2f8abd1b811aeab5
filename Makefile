PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Each worker holds the whole base.
PYTEST := $(BIN)/pytest -q --numprocesses logical --maxprocesses 4 --dist worksteal --timeout 600

.PHONY: run play install test test-postgres check check-code check-facts bench

run: $(VENV)/installed
	@$(BIN)/hunch run --or-play

play: $(VENV)/installed
	@$(BIN)/hunch play

install: $(VENV)/installed-dev

test: install
	$(PYTEST)

test-postgres: install
	.ci/with-postgres $(PYTEST)

check: check-code check-facts

check-code: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-facts: install
	$(BIN)/hunch kb check

bench: $(VENV)/installed
	$(BIN)/python -m bench.engine_turn

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hunch needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable .
	@touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(VENV)/installed
