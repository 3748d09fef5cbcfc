PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test lint install

demo: $(INSTALLED)
	mkdir -p build
	$(BIN)/verifier ldim examples/warmuth.txt --certificate build/warmuth.json
	$(BIN)/verifier check examples/warmuth.txt build/warmuth.json

test: $(INSTALLED)
	$(BIN)/pytest -q -n 2

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(INSTALLED)

$(INSTALLED): pyproject.toml CMakeLists.txt $(wildcard verifier/kernel/*)
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
