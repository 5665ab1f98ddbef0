# Needs only Python 3.11+ and make. Everything is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint chaos bench generated install

demo: .venv/installed
	@$(BIN)/saga demo
	@echo; echo "To have the saga command in this shell: source $(BIN)/activate"

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples/notifications/notifications
	$(BIN)/lint-imports
	$(BIN)/saga flow --check > /dev/null

SEED ?= 1
chaos: .venv/installed-dev
	$(BIN)/pytest tests/test_chaos.py --no-skips --capture=no --chaos-rounds=3 --chaos-orders=5000 --chaos-seed=$(SEED)

# Also needs what `--kafka` does, and Temporal's `temporal` command on the PATH.
bench: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

generated: .venv/installed-dev
	$(BIN)/python -m tests.test_generated

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "order-saga needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@
