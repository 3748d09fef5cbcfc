PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
CPP_SOURCES := $(shell find verifier -name '*.[ch]pp')

OLDEST_TESTS := tests/cli/test_cli.py tests/solvers/test_solvers.py tests/tables tests/theorems \
	tests/learning/test_private_learning.py tests/formats/test_written_by_libraries.py \
	tests/formats/test_python_values.py tests/runtime/test_cluster.py
TEST_TOOLS := hypothesis pyscipopt pytest pytest-timeout pytest-xdist
CPP_TESTS := $(addprefix tests/questions/test_,ldim.py symmetry.py ticks.py halfgraph_and_vc.py \
	structured_classes.py games.py moves.py teaching_and_stars.py halfgraph_evidence.py regularity.py) \
	tests/checking/test_checker.py tests/checking/test_native_checker.py \
	tests/families/test_families.py tests/solvers/test_solver_proofs.py \
	tests/contract/test_soundness.py::test_both_checkers_agree_on_forgeries \
	tests/synthesis/test_maximise.py::test_local_search_finds_a_tree_that_keeps_the_limit

.PHONY: demo test test-slow test-oldest test-wheels lean lint sanitize install wheels

demo: $(INSTALLED)
	mkdir -p build
	$(BIN)/verifier ldim examples/warmuth.txt --certificate build/warmuth.json
	$(BIN)/verifier check examples/warmuth.txt build/warmuth.json

test: $(INSTALLED)
	$(BIN)/pytest -q -n 2 -m 'not slow'

test-slow: $(INSTALLED)
	$(BIN)/pytest -q -n 2 -m slow

# Needs `lake` on the PATH. The build fails on any `sorry` and on any axiom beyond Lean's three.
# The `check` compiles the checker once for all the tests.
lean: export XDG_CACHE_HOME := $(CURDIR)/build/cache
lean: $(INSTALLED)
	mkdir -p build
	rm -rf build/lean/Verified
	cp -R verifier/lean build/
	cd build/lean && lake build
	$(BIN)/verifier ldim examples/warmuth.txt --certificate build/warmuth.json
	$(BIN)/verifier check examples/warmuth.txt build/warmuth.json --with lean
	$(BIN)/pytest -q -n 2 tests/lean/lean_*.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(BIN)/clang-format --dry-run --Werror $(CPP_SOURCES)
	$(BIN)/mypy
	$(BIN)/lint-imports

# The kernel's tests, on a build of its own with the address and undefined-behaviour sanitizers.
# Python is built without them, so their library is preloaded, and its own leaks are not reported.
sanitize:
	test -x build/sanitized/bin/pip || $(PYTHON) -m venv build/sanitized
	build/sanitized/bin/pip install --quiet -C cmake.define.SANITIZE=address,undefined \
		-C cmake.build-type=RelWithDebInfo . $(TEST_TOOLS)
	LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
		ASAN_OPTIONS=detect_leaks=0 build/sanitized/bin/pytest -q -n 2 -m 'not solver' $(CPP_TESTS)

# A quick part of the tests, on the oldest libraries that pyproject.toml allows.
test-oldest: $(INSTALLED)
	test -x build/oldest/bin/pip || $(PYTHON) -m venv build/oldest
	$(BIN)/python .ci/oldest.py > build/oldest/floors.txt
	PIP_CONSTRAINT=$(CURDIR)/build/oldest/floors.txt build/oldest/bin/pip install --quiet \
		'.[cluster,plot,private]' $(TEST_TOOLS)
	build/oldest/bin/pytest -q -n 2 $(OLDEST_TESTS)

# Into dist/: the source, a wheel for this system and this Python, and one with no compiled code.
wheels:
	$(PYTHON) -m venv --clear build/packaging
	build/packaging/bin/pip install --quiet build
	rm -f dist/concept_verifier-*
	build/packaging/bin/python -m build
	build/packaging/bin/python -m build --wheel -C wheel.cmake=false

# The wheels where there is no compiler, and then the tests of the C++ on the compiled one.
test-wheels: wheels
	PYTHON=$(PYTHON) .ci/try-wheels
	build/try-wheels/compiled/bin/pip install --quiet $(TEST_TOOLS)
	build/try-wheels/compiled/bin/pytest -q -n 2 -m 'not solver and not slow' $(CPP_TESTS)

install: $(INSTALLED)

$(INSTALLED): pyproject.toml CMakeLists.txt $(CPP_SOURCES)
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q verifier encodings
	touch $@
