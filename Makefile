PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Without --prefer-binary, pip would compile a new release that has no wheel for this computer.
INSTALL := $(BIN)/pip install --quiet --prefer-binary
TOO_OLD := crib-board needs Python 3.11 or later. Name one: make PYTHON=python3.13
NO_CAMERA := The camera's libraries cannot be had for this Python ($(VENV)/camera.log says why), \
	so the board runs without a camera. For one, try: make run PYTHON=python3.13

.PHONY: run test lint trials benchmarks reference wheels weights voice ALWAYS

run: $(VENV)/.camera
	$(BIN)/crib-board play $(ARGS)

test: $(VENV)/.test
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

# The checks run in a virtual machine that has Python 3.13.
lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	MYPYPATH=systemd $(BIN)/mypy systemd/installer
	MYPYPATH=systemd:systemd/checks $(BIN)/mypy --python-version 3.13 systemd/checks/*.py
	$(BIN)/lint-imports

trials: $(VENV)/.test
	$(BIN)/python -m pytest -q -m trial
	for trial in games power storage migration parts soak slips asking filmed; do $(BIN)/python -m trials.$$trial $(ARGS) || exit; done

benchmarks: $(VENV)/.test
	for benchmark in latency cpu footprint files records learning coach cards camera phone scoreboard voice starter; do $(BIN)/python -m benchmarks.$$benchmark || exit; done

reference: $(VENV)/.test
	$(BIN)/python -m harness.reference

wheels: $(VENV)/.lint
	$(BIN)/python systemd/checks/wheels.py

# Training is a fifth quicker if the C library keeps freed memory for the next step.
weights: $(VENV)/.training
	MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000 OPENBLAS_NUM_THREADS=1 \
		$(BIN)/python -m training.cards $(ARGS)

voice: $(VENV)/.voice
	$(BIN)/python -m training.voice $(ARGS)

# The venv is made afresh if it is broken, or if another PYTHON is named.
$(VENV)/pyvenv.cfg: ALWAYS
	@has=$$($(BIN)/python -c 'import pip, sys; print(sys.version)' 2>/dev/null); \
	wanted=$(if $(filter file,$(origin PYTHON)),$$has,$$($(PYTHON) -c 'import sys; print(sys.version)')); \
	if [ -z "$$has" ] || [ "$$has" != "$$wanted" ]; then \
		$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "$(TOO_OLD)")' && \
		$(PYTHON) -m venv $$([ -f $@ ] && echo --clear) $(VENV); \
	fi

$(VENV)/.board: pyproject.toml $(VENV)/pyvenv.cfg
	$(INSTALL) --editable .
	@touch $@

# The board runs without these, so a failure is only reported, and the next run tries again.
$(VENV)/.camera: $(VENV)/.board
	@echo "Installing the camera's libraries."
	@$(INSTALL) --only-binary cryptography,onnxruntime,opencv-python-headless --editable '.[camera]' \
		2>$(VENV)/camera.log && touch $@ || echo "$(NO_CAMERA)"

# One stamp for each other extra in pyproject.toml.
$(VENV)/.%: pyproject.toml $(VENV)/pyvenv.cfg
	$(INSTALL) --editable '.[$*]'
	@touch $@
