PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test test-in-process test-installed lint bench

install: .venv/installed

demo: install
	$(BIN)/eatery demo

test: install
	$(MAKE) --jobs 2 --keep-going test-in-process test-installed

test-in-process: install
	$(BIN)/pytest --quiet --ignore tests/installed

test-installed: install
	$(BIN)/pytest --quiet tests/installed

# DATA is a folder of places and labels. ARGS are those of `benchmarks/run.py --help`.
bench: install
	$(BIN)/python benchmarks/run.py $(DATA) $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/eatery makemigrations --check --dry-run

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
