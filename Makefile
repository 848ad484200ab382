PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: run install test lint demos gif clean

run: $(INSTALLED)
	$(BIN)/probe-tui $(ARGS)

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "probe-tui needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q probe_tui
	touch $@

test: $(INSTALLED)
	$(BIN)/pytest $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Runs each script in sessions/scripts against the real models.
demos: $(INSTALLED)
	for script in sessions/scripts/*.yaml; do \
		rm -f sessions/$${script##*/} && $(BIN)/probe-tui record $$script --out sessions/$${script##*/} || exit; \
	done

gif: $(INSTALLED)
	$(BIN)/probe-tui export demo --out docs/demo.gif

clean:
	rm -rf $(VENV) build dist
