PYTHON ?= python3
BIN := .venv/bin
# Many tests start Python afresh, so its bytecode is kept even where the shell says not to.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

# Without a DATABASE_URL, Debian's pg_virtualenv starts a PostgreSQL server for one command.
POSTGRES = $(if $(DATABASE_URL),,pg_virtualenv -t -o fsync=on env DATABASE_URL=postgres:///postgres)

.PHONY: run solver test test-slow test-postgres test-install audit lint bench

# For a phone on the same network: make run ARGS="--host 0.0.0.0"
run: .venv/run.stamp
	$(BIN)/python manage.py serve $(ARGS)

# The double dummy solver behind "Which contract?". It is large, so `run` leaves it out.
solver: .venv/run.stamp
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-solver.txt

# Tests of hosting, of whole systems' exports, and the longer ones in a browser. They would take
# `test` past three minutes.
SLOW = tests/hosting tests/bridgesite/test_serve.py \
	tests/conventions/formats/test_exports.py tests/systems/test_whole_exports.py \
	$(addprefix tests/browser/test_,contract.py double_click.py history.py typed_text.py) \
	$(wildcard tests/browser/test_table*.py)

test: .venv/dev.stamp
	$(PYTEST) $(addprefix --ignore=,$(SLOW)) $(ARGS)

test-slow: .venv/dev.stamp
	$(PYTEST) $(SLOW) $(ARGS)

test-postgres: .venv/dev.stamp
	$(POSTGRES) $(PYTEST) tests/explorer tests/bridgesite tests/hosting tests/browser/test_table.py $(ARGS)

# Installs the wheel and the git URL afresh, with each Python in ARGS, and uses the site.
test-install: .venv/dev.stamp
	$(BIN)/python -m tests.install $(ARGS)

# The large bundled systems, as shipped. They take too long for `test`.
audit: .venv/run.stamp
	data=$$(mktemp -d); trap 'rm -r "$$data"' EXIT; for system in strong-club wbridge5; do \
		DATABASE_URL= AUCTION_EXPLORER_DATA=$$data $(BIN)/python manage.py audit $$system || exit; done

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.stamp
	$(if $(shell command -v pg_virtualenv),$(POSTGRES)) $(BIN)/python -m tests.bench $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Python 3.11 or later is needed. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/dev.stamp: requirements.txt requirements-solver.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@ .venv/run.stamp
