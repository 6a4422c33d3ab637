PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --frozen
# Tests and benchmarks start many processes, which would each compile all that they import.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-postgres test-browser bench lint migration

demo: | $(UV)
	$(RUN) olympus demo $(GAME)

test: | $(UV)
	$(RUN) pytest -n auto -q -m "not slow"

test-slow: | $(UV)
	$(RUN) pytest -n auto -q -m slow

test-postgres: | $(UV)
	@test -n "$$OLYMPUS_TEST_POSTGRES" || { echo "Set OLYMPUS_TEST_POSTGRES to a server's URL."; exit 2; }
	$(RUN) pytest -n auto -q tests/campaigns/store tests/campaigns/referee tests/faults

test-browser: | $(UV)
	@command -v chromium >/dev/null || { echo "Install Chromium, as the command chromium."; exit 2; }
	$(RUN) --group browser pytest -q tests/browser/test_demo_by_taps.py

bench: | $(UV)
	$(RUN) --group bench python -m benchmarks $(ONLY)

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
