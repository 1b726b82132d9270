PYTHON ?= python3
BIN := .venv/bin
# Tests start hundreds of processes, each of which would otherwise compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint boot-test other-browsers soak screens animation films score wire

run: .venv/.installed
	$(BIN)/dicetable demo

test: .venv/.installed-test
	OPENCV_FOR_THREADS_NUM=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 4 --dist worksteal

lint: .venv/.installed-lint node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# Boots virtual machines for a long time. ONLY=words picks steps by name. See tests/boot/README.md.
boot-test: .venv/.installed-test
	$(BIN)/pytest tests/boot/first_evening.py tests/boot/upgrade.py -k '$(ONLY)' \
		--verbose --capture=no --timeout=0 --durations=0

# Needs Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth.
other-browsers: .venv/.installed-test
	$(BIN)/pytest tests/firmware/web/other_browsers.py

soak: .venv/.installed-test
	PYTHONPATH=tests $(BIN)/python -m support.soak 100000

screens: .venv/.installed-test
	PYTHONPATH=tests $(BIN)/python -m support.tour docs/images/screens.png

animation: .venv/.installed-test
	PYTHONPATH=tests $(BIN)/python -m support.animation docs/images/throw.gif docs/images/throw.jpg

# Takes a few minutes of one core for each film. FILMS=names picks them. See vision/films/README.md.
FILMS ?= living-room kitchen pub cellar club
films: .venv/.installed-films
	PYTHONPATH=vision OPENBLAS_NUM_THREADS=1 $(BIN)/python -m films make $(FILMS)

score: .venv/.installed
	$(BIN)/python -m films.score $(HOW) build/films/*.mp4

# Node is only for checking the pages. Nothing that users run needs it.
node_modules/.installed: package-lock.json
	npm ci --silent --no-audit --no-fund
	touch $@

wire: .venv/.installed-test
	PYTHONPATH=tests $(BIN)/python -m support.wire_types

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "dicetable needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

# For CI: one run of pip is quicker than two.
.venv/.installed-all: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable '.[test,lint]'
	touch $@ .venv/.installed .venv/.installed-test .venv/.installed-lint

.venv/.installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable '.[$*]'
	touch $@ .venv/.installed
