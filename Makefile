PYTHON ?= python3
BIN := .venv/bin
PROTOS := $(shell find protos -name '*.proto')
STUBS ?= client

.PHONY: demo test soak failover bench bench-quick lint proto proto-check install-check pins

demo: .venv/ready
	$(BIN)/renown demo

test: .venv/ready
	$(BIN)/pytest

soak: .venv/ready
	$(BIN)/pytest -s tests/deploy/test_durability.py -k kill_9 --kills 1000

failover: .venv/ready
	$(BIN)/pytest -s tests/deploy/test_failover.py -m failover

bench: .venv/ready
	$(BIN)/python -m benchmarks.speed

bench-quick: .venv/ready
	$(BIN)/python -m benchmarks.speed --quick

lint: .venv/ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint

proto: .venv-proto/ready
	.venv-proto/bin/python -m grpc_tools.protoc -I protos \
		--python_out=$(STUBS) --pyi_out=$(STUBS) --grpc_python_out=$(STUBS) $(PROTOS)

proto-check: .venv-proto/ready
	@fresh=$$(mktemp -d) && trap 'rm -r "$$fresh"' EXIT && $(MAKE) -s proto STUBS="$$fresh" && \
	for stub in $$(cd "$$fresh" && find . -type f); do \
		cmp "$$fresh/$$stub" "client/$$stub" || { echo "Stale stubs: run make proto"; exit 1; }; \
	done

install-check: .venv/ready
	.ci/install-check

# Resolves the newest versions that suit every supported Python.
pins: .venv/ready
	$(BIN)/uv pip compile pyproject.toml --all-extras --group dev --group bench --universal \
		--python-version 3.11 --no-header --no-annotate --quiet -o requirements-dev.txt

.venv/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements-dev.txt -e .
	touch $@

# An old generator, kept apart: generated code refuses any runtime older than its generator,
# and the SDK's users have pins of their own.
.venv-proto/ready:
	$(PYTHON) -m venv .venv-proto
	.venv-proto/bin/pip install --quiet grpcio-tools==1.75.1
	touch $@
