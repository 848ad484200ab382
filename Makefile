PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PRODUCT := $(VENV)/.product
EVERYTHING := $(VENV)/.everything
EXTRAS := chinese,datasets,evaluate,gif,peft,ray,spacy
# A worker for each core, with one thread each: threads inside torch would fight over the same cores.
PYTEST = OMP_NUM_THREADS=1 $(1)/pytest --numprocesses logical --maxprocesses 4 --dist worksteal $(ARGS)

.PHONY: run install test test-quick test-oldest test-newest lint wheel demos gif clean

run: $(PRODUCT)
	$(BIN)/probe-tui $(ARGS)

# The product, its extras and the tools that test it.
install: $(EVERYTHING)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "probe-tui needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(PRODUCT): WHAT := .
$(EVERYTHING): WHAT := .[dev]
$(PRODUCT) $(EVERYTHING): pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --constraint constraints.txt --editable '$(WHAT)'
	$(BIN)/python -m compileall -q probe_tui
	touch $(PRODUCT) $@

test: $(EVERYTHING)
	$(call PYTEST,$(BIN))

# For everyday work: every package and command, with stub models.
test-quick: $(EVERYTHING)
	$(call PYTEST,$(BIN)) -m 'not slow and not real'

# The tests with each end of the ranges in pyproject.toml. uv does it because pip cannot choose the oldest.
test-oldest: RESOLUTION := lowest-direct
test-newest: RESOLUTION := highest
test-oldest test-newest: test-%:
	$(PYTHON) -m venv --clear build/$*
	build/$*/bin/pip install uv
	build/$*/bin/uv pip install --python build/$* --resolution $(RESOLUTION) --editable '.[$(EXTRAS)]'
	build/$*/bin/uv pip install --python build/$* --editable '.[dev]'
	$(call PYTEST,build/$*/bin)

lint: $(EVERYTHING)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: | $(BIN)/pip
	$(BIN)/pip wheel --no-deps --wheel-dir dist .

# Runs each script in sessions/scripts against the real models.
demos: $(PRODUCT)
	for script in sessions/scripts/*.yaml; do \
		rm -f sessions/$${script##*/} && $(BIN)/probe-tui record $$script --out sessions/$${script##*/} \
			$$(sed -n 's/^# Record it with //p' $$script) || exit; \
	done

gif: $(EVERYTHING)
	$(BIN)/probe-tui export demo --out docs/demo.gif --force
	$(BIN)/probe-tui export scan --out docs/scan.gif --force

clean:
	rm -rf $(VENV) build dist
