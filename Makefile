PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo chat test check

demo: .venv/installed
	$(BIN)/daogou dev

chat: .venv/installed
	$(BIN)/daogou demo && $(BIN)/daogou chat

test: .venv/installed
	$(BIN)/pytest -n 2 --dist loadfile

check: .venv/installed
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	for entry in functions/*/index.py; do $(BIN)/mypy $$entry || exit 1; done
	$(BIN)/lint-imports

.venv/installed: pyproject.toml requirements/dev.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements/dev.txt -e .
	touch $@
