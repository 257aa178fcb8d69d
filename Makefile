HOST = 127.0.0.1
PORT ?= 8000
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)

# The uv on the PATH, or else one of the project's own in .tools/.
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
PIP_INSTALL = -m pip install --quiet --disable-pip-version-check
RUN = $(UV) run --frozen --quiet
NODE_TEST = node --no-warnings --import ./tests/js/support/setup.js --test --test-reporter=dot

# The tests start hundreds of processes, and each would compile Django anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-with-processes test-in-process test-fast test-js
.PHONY: lint wheels format translations bench screenshots

run: | $(UV)  ## Install what is missing, and serve the site.
	@test -d .venv || echo "Installing Tercet's dependencies into .venv/ ..."
	@$(RUN) --no-dev tercet serve --host $(HOST) --port $(PORT)

PYTEST_IN_GROUPS = MAKEFLAGS= $(RUN) pytest -n 3 --dist loadgroup --no-loadscope-reorder

test: test-js | $(UV)  ## Run every test. ARGS go to pytest.
ifdef ARGS
	$(PYTEST_IN_GROUPS) $(ARGS)
else
	@$(MAKE) --no-print-directory --jobs 2 --keep-going test-with-processes test-in-process
endif

test-with-processes: | $(UV)
	$(PYTEST_IN_GROUPS) -m processes

# Servers and browsers often wait. These tests use that time, and give way when it is needed.
test-in-process: | $(UV)
	nice $(RUN) pytest -q --timeout 900 -m "not processes"

test-fast: test-js | $(UV)  ## Run the tests that need no server and no browser.
	$(RUN) pytest -q -n logical --maxprocesses 4 --dist worksteal -m "not processes and not long" $(ARGS)

# Without Node.js this is skipped, but in CI it fails.
test-js:
	@if command -v node >/dev/null; then $(NODE_TEST) tests/js/*.test.js; else \
		echo "Node.js is missing, so the JavaScript is NOT tested. On Debian: apt-get install nodejs"; \
		test -z "$$CI"; fi

lint: export TERCET_DATA_DIR = $(CURDIR)/.tools/lint-data
lint: node_modules wheels | $(UV)  ## Every static check. Needs Node.js too.
	$(UV) lock --check
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) tercet makemigrations --check --dry-run
	npm run --silent lint

# A platform, and the oldest Python for which it has every wheel.
PLATFORMS = x86_64-unknown-linux-gnu:3.11 aarch64-unknown-linux-gnu:3.11 \
	x86_64-apple-darwin:3.11 aarch64-apple-darwin:3.11 \
	x86_64-pc-windows-msvc:3.11 aarch64-pc-windows-msvc:3.12
NEWEST_PYTHON = 3.14

wheels: | $(UV)  ## Check that the locked packages install on each platform without a compiler.
	@mkdir -p .tools
	@$(UV) export --frozen --quiet --no-dev --no-emit-project --output-file .tools/pylock.toml
	@for each in $(PLATFORMS); do for python in $${each#*:} $(NEWEST_PYTHON); do \
		$(UV) pip sync --quiet --dry-run --no-build --target .tools/wheels .tools/pylock.toml \
			--python-platform $${each%:*} --python-version $$python \
		|| { echo "Python $$python on $${each%:*} would need a compiler."; exit 1; }; \
	done; done

format: node_modules | $(UV)
	$(RUN) ruff format
	$(RUN) ruff check --fix
	npm run --silent format

translations: export TERCET_DATA_DIR = $(CURDIR)/.tools/lint-data
translations: | $(UV)  ## Update and compile the catalogues. Needs GNU gettext. ARGS are languages.
	$(RUN) tercet translations $(ARGS)

bench: | $(UV)  ## See docs/performance.md. ARGS go to the benchmark.
	$(RUN) python -m tests.benchmarks $(ARGS)

screenshots: | $(UV)  ## Take the README's pictures anew. Needs Chromium.
	$(RUN) python -m tests.screenshots

.tools/bin/uv:
	@test -n "$(PYTHON)" || { echo "Tercet needs Python 3.11 or later."; exit 1; }
	@echo "Fetching uv into .tools/ ..."
	@{ $(PYTHON) -m venv .tools >/dev/null 2>&1 && .tools/bin/python $(PIP_INSTALL) uv; } \
		|| { rm -rf .tools && $(PYTHON) $(PIP_INSTALL) --target .tools uv; } \
		|| { echo "This Python has neither venv nor pip. On Debian or Ubuntu: apt install python3-venv"; exit 1; }

node_modules: package-lock.json
	npm ci --silent
	@touch $@
