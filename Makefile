PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --frozen

.PHONY: demo test lint migration

demo: | $(UV)
	$(RUN) olympus demo $(GAME)

test: | $(UV)
	$(RUN) pytest -n auto -q

lint: | $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

migration: | $(UV)
	$(RUN) python -m campaigns.store.new_migration "$(NAME)"
	$(RUN) ruff format campaigns/store/migrations

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
