PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-long oldest lint page site site-test words wheel bench

demo: .venv/product
	@$(BIN)/cardwright prove final-three

test: .venv/dev
	$(BIN)/pytest -q -n auto -m "not (long or browser)"

test-long: .venv/dev site-test oldest
	$(BIN)/pytest -q -n auto -m "long or browser"

oldest:
	$(PYTHON) -m venv .venv/oldest
	.venv/oldest/bin/python tests/oldest.py > .venv/oldest/floors.txt
	.venv/oldest/bin/python -m pip install --quiet --prefer-binary --constraint .venv/oldest/floors.txt --editable '.[dev]'
	.venv/oldest/bin/pytest -q -n auto -m "not (long or browser)"

lint: .venv/dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run --silent lint

page: node_modules
	npm run --silent build

build/answers.json: .venv/product site/answers.py $(shell find src -name '*.py' -o -name '*.trick' -o -name '*.html')
	mkdir -p build
	$(BIN)/python site/answers.py > $@.part
	mv $@.part $@

build/libraries: site/libraries.txt | $(BIN)/python
	rm -rf $@ $@.part
	$(BIN)/python -m pip download --quiet --no-deps --only-binary :all: --python-version 3.14 \
		--platform pyemscripten_2026_0_wasm32 --dest $@.part --requirement $<
	mv $@.part $@

site: build/answers.json build/libraries node_modules
	rm -rf build/wheel
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir build/wheel .
	node tools/site.js $< build/libraries build/wheel/*.whl build/site

site-test: .venv/dev site
	$(BIN)/pytest -q -n auto tests/site

words: .venv/product
	$(BIN)/python -c 'from cardwright.views.reference import markdown; print(markdown(), end="")' > docs/words.md

wheel: .venv/dev
	rm -rf dist
	$(BIN)/python -m build
	$(BIN)/python tests/check_install.py dist/*.whl "git+file://$(CURDIR)"

bench: .venv/peers .venv/dev site
	@status=0; for file in benchmarks/bench_*.py; do $(BIN)/python $$file || status=1; done; exit $$status

node_modules: package-lock.json
	npm ci --silent
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --prefer-binary --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/dev .venv/peers: .venv/%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --prefer-binary --editable '.[$*]'
	@$(BIN)/python -m compileall -q src
	@touch $@
