PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run play test check bench

run: $(VENV)/installed
	@$(BIN)/hunch run --or-play

play: $(VENV)/installed
	@$(BIN)/hunch play

test: $(VENV)/installed-dev
	$(BIN)/pytest -q

check: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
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
