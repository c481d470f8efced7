PYTHON ?= python3
EXTRAS ?= test,lint
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
INSTALLED := .venv/installed
KERNEL_SOURCES := setup.py geom/formulas.py geom/native.py $(wildcard build_support/*.py geom/kernel/*.py)
PRINT_BUILD_NEEDS := import tomllib; \
	print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")
STAR := M50 0 L21 90 L98 35 L2 35 L79 90 Z

.PHONY: demo install test test-checked lint clean

demo: $(INSTALLED)
	$(BIN)/python examples/donut.py
	$(BIN)/python examples/overlapping_squares.py
	$(BIN)/geom faces -d '$(STAR)' --exact
	$(BIN)/geom faces -d '$(STAR)' -o build/star.html
	@echo "Open build/star.html to explore the star's fill."

install: $(INSTALLED)

test: $(INSTALLED)
	$(BIN)/python -m pytest -n 2

# The same tests, on a kernel that checks bounds and overflow.
test-checked: $(INSTALLED)
	$(BIN)/python -c '$(PRINT_BUILD_NEEDS)' | $(INSTALL) --requirement /dev/stdin
	GEOM_KERNEL=checked $(BIN)/python setup.py --quiet build_ext --inplace
	GEOM_KERNEL=checked $(BIN)/python -m pytest -n 2

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict geom

clean:
	rm -rf .venv build geom/kernel/*.so *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml $(KERNEL_SOURCES) | $(BIN)/python
	@echo "Installing geom into .venv. Compiling its kernel takes a minute or two."
	GEOM_KERNEL=release $(INSTALL) --editable '.[$(EXTRAS)]'
	@touch $@
