# Each target installs what it needs into a virtual environment here. Only Python 3.11+ and make are assumed.
PYTHON ?= python3
FUZZ_SECONDS ?= 1200

.PHONY: demo test lint test-gateway test-live test-oldest test-install bench fuzz

demo: .venv-demo/ready
	@.venv-demo/bin/carnot-guard demo

test: .venv/ready
	.venv/bin/pytest

lint: .venv/ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy

test-gateway: .venv/ready .venv-gateway/ready
	CARNOT_GATEWAY=$(CURDIR)/.venv-gateway/bin/litellm .venv/bin/pytest tests/gateway

test-live: .venv/ready .venv-live/ready
	CARNOT_LIVE_SERVER=$(CURDIR)/.venv-live/bin/transformers .venv/bin/pytest tests/live

test-oldest: .venv-oldest/ready
	.venv-oldest/bin/pytest tests/langchain tests/policy tests/sinks tests/test_examples.py tests/test_verify.py

test-install:
	PYTHON=$(PYTHON) sh tests/install.sh

bench: .venv/ready
	.venv/bin/python -m benchmarks.compare $(ANSWERS)
	.venv/bin/python -m benchmarks.stress
	.venv/bin/python -m benchmarks.adapters

fuzz: .venv/ready
	.venv/bin/python tests/fuzz/fuzz_verify.py $(FUZZ_SECONDS)

.venv/ready: PACKAGES = -e '.[dev,dev-clients]'
.venv-demo/ready: PACKAGES = -e .
.venv-gateway/ready: PACKAGES = -e '.[litellm]'
.venv-live/ready: PACKAGES = torch==2.13.0 'transformers[serving]' requests
.venv-oldest/ready: PACKAGES = -e '.[dev]' langchain-core==1.0.0 langchain==1.0.0 'langgraph-checkpoint<4'

%/ready: pyproject.toml
	$(PYTHON) -m venv $*
	$*/bin/python -m pip install --quiet --disable-pip-version-check $(PACKAGES)
	@touch $@
