PYTHON ?= python3
BIN := .venv/bin

.PHONY: run solver test lint bench

# For a phone on the same network: make run ARGS="--host 0.0.0.0"
run: .venv/run.stamp
	$(BIN)/python manage.py serve $(ARGS)

# The double dummy solver behind "Which contract?". It is large, so `run` leaves it out.
solver: .venv/run.stamp
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-solver.txt

test: .venv/dev.stamp
	$(BIN)/python -m pytest -n auto --maxprocesses 4 $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/dev.stamp
	$(BIN)/python -m tests.bench $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Python 3.11 or later is needed. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/dev.stamp: requirements.txt requirements-solver.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@ .venv/run.stamp
