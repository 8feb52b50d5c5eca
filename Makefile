# Each target sets up what it needs in .venv. Only Python 3.14+ and make are assumed.
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

# Python 3.14 if it is there, for onnxruntime. The others are tried from outside the clone,
# because pyenv runs nothing in it while the version in .python-version is missing.
IF_RECENT := -c 'import sys; sys.exit(1) if sys.version_info < (3, 14) else print(sys.executable)' 2>/dev/null
PYTHON ?= $(shell python3.14 $(IF_RECENT) || (cd / && (python3 $(IF_RECENT) || python3.15 $(IF_RECENT))))

.PHONY: run test lint check bench fit transformer-note

run: $(VENV)/app transformer-note
	$(BIN)/swiftish $(ARGS)

test: $(VENV)/dev transformer-note
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

bench: $(VENV)/dev
	$(INSTALL) ".[bench]"
	$(BIN)/python -m compileall -q swiftish
	$(BIN)/python -m benchmarks $(ARGS)

fit: $(VENV)/dev
	$(BIN)/python -m fitting $(ARGS)

transformer-note: | $(VENV)/app
	@$(BIN)/python -c 'import importlib.util as u; exit(not u.find_spec("onnxruntime"))' || \
		echo "Running without the transformer: onnxruntime has no build for $$($(BIN)/python -V) here." >&2

# One that an older Python made is replaced.
$(VENV)/python: .python-version
	@$(BIN)/python $(IF_RECENT) >/dev/null || \
		"$(or $(PYTHON),$(error Swiftish needs Python 3.14 or later; install it, or name it with PYTHON=))" -m venv --clear $(VENV)
	@touch $@

# The transformer's libraries are optional, and some platforms have no build of them.
$(VENV)/app: pyproject.toml $(VENV)/python
	$(INSTALL) ".[neural]" --only-binary onnx,onnxruntime,tokenizers 2>/dev/null || $(INSTALL) .
	@touch $@

$(VENV)/dev: $(VENV)/app
	$(INSTALL) ".[languages,dev]"
	@touch $@
