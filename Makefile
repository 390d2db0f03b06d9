PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test test-postgres lint bench

run: .venv/has-bot
	$(BIN)/elevens run

demo: .venv/has-demo
	$(BIN)/elevens demo

test: .venv/has-dev
	$(BIN)/pytest --numprocesses auto

test-postgres: .venv/has-dev
	$(BIN)/pytest --postgres tests/storage tests/services tests/released/v2 tests/wire

bench: .venv/has-dev
	$(BIN)/python -m tests.bench

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-bot: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
