PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup run demo test test-postgres lint bench

setup: .venv/has-bot
	$(BIN)/elevens setup

run: .venv/has-bot
	@if [ -t 0 ]; then $(BIN)/elevens setup --if-needed; fi
	$(BIN)/elevens run

demo: .venv/has-demo
	$(BIN)/elevens demo

# Many tests start the bot as a process: keep its compiled code, and let others run while they wait.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --dist worksteal

test: .venv/has-dev
	$(PYTEST) --numprocesses 5

test-postgres: .venv/has-dev
	$(PYTEST) --numprocesses 2 --postgres tests/storage tests/services tests/released/v[2-9] tests/wire

bench: .venv/has-dev
	$(BIN)/python -m tests.bench

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-bot: pyproject.toml .env.example | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-%: pyproject.toml .env.example | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
