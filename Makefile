PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint soak screens

run: .venv/.installed
	$(BIN)/dicetable demo

test: .venv/.installed-test
	$(BIN)/pytest -n auto --maxprocesses 4

lint: .venv/.installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/.installed-test
	PYTHONPATH=tests $(BIN)/python -m support.soak 100000

screens: .venv/.installed-test
	PYTHONPATH=tests $(BIN)/python -m support.tour docs/images/screens.png

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "dicetable needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@ .venv/.installed
