# Every target sets up what it needs. PYTHON must be 3.11 or later, with a C compiler at hand.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# spaCy and its German models are peers for measuring, not dependencies. They come from conda-forge.
SPACY_ENV ?= .venv-spacy
export PATH := $(abspath $(BIN)):$(PATH)
export PPSTREAM_SPACY_PYTHON := $(abspath $(SPACY_ENV))/bin/python

.PHONY: install test lint demo docs bench measure reproduce clean

# A compiled module hides its source, so any edit must recompile.
install: $(VENV)/installed
	@if find setup.py ppstream -newer $< -name '*.py' -o -newer $< -name '*.pyx' | grep -q .; then \
		$(BIN)/python setup.py --quiet build_ext --inplace --parallel 2 && touch $<; fi

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

$(SPACY_ENV):
	micromamba create --yes --quiet --prefix $(abspath $@) --channel conda-forge python=3.11 \
		spacy click spacy-model-de_core_news_sm spacy-model-de_core_news_lg

test: install
	$(BIN)/pytest -q

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

demo: install
	rm -rf stores/demo
	$(BIN)/ppstream ingest --store stores/demo docs/sample-news.jsonl
	$(BIN)/ppstream query --store stores/demo warten Tagen auf Antwort
	echo "Sie warten seit Tagen auf eine Antwort aus Berlin." | $(BIN)/ppstream annotate --store stores/demo

docs: install
	$(BIN)/python -m ppstream.cli.reference > docs/commands.md

bench: install | $(SPACY_ENV)
	$(BIN)/python scripts/bench.py $(ARGS)
	$(BIN)/python scripts/bench_store.py
	$(BIN)/python scripts/measure_agreement.py

measure: install | $(SPACY_ENV)
	$(BIN)/python scripts/measure_parts.py
	$(BIN)/python scripts/measure_accuracy.py $(ARGS)
	$(BIN)/python scripts/measure_correction.py

reproduce: install
	$(BIN)/python scripts/reproduce.py $(ARGS)

clean:
	rm -rf build dist $(VENV) *.egg-info
	find ppstream -name '*.so' -delete
