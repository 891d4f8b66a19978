# Everything is installed inside the checkout, from Python 3.11 and make alone.

UV := .tools/uv/bin/uv
BIN := .venv/bin
PYTHON := $(BIN)/python
FULL := .tools/full
DIARY ?= build/diary
SAMPLE := build/sample
export PATH := $(PATH):$(CURDIR)/.tools/test-programs/bin

.PHONY: help install install-full run lint test-programs test test-full bench evaluate docs

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 14

$(UV):
	"$$(command -v python3.11 || command -v python3)" -m venv .tools/uv
	.tools/uv/bin/pip install --quiet 'uv>=0.14,<0.15'

install: $(UV) ## Install Fondly and its test tools into .venv
	$(UV) sync --quiet --locked --python .tools/uv/bin/python
	@$(PYTHON) -m compileall -q services

# dlib comes built from conda-forge, so that no compiler is needed.
install-full: install
	$(PYTHON) -m deploy.conda $(FULL) python=3.11 'dlib * cpu*'
	UV_PROJECT_ENVIRONMENT=$(FULL) $(UV) sync --quiet --locked --inexact --all-extras --group full \
		--no-install-package dlib --python $(FULL)/bin/python

# The sample gets a library of its own, so that it never turns up in a family's diary.
ifndef MEDIA
run: export FONDLY_LIBRARY := $(CURDIR)/build/sample-library
run: $(SAMPLE)
endif
run: export FOLDER := $(if $(value MEDIA),$(value MEDIA),$(SAMPLE))
run: install ## Import MEDIA=folder, or a small sample, and write the diary
	$(BIN)/fondly import "$$(echo "$$FOLDER" | sed "s|^~/|$$HOME/|")"
	$(BIN)/fondly export --out "$(DIARY)"

$(SAMPLE): | install
	$(PYTHON) -m fondly.sample $@

lint: install ## ruff, strict mypy and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-programs: install
	$(PYTHON) -m tests.programs

test: lint test-programs ## The checks and the tests
	$(BIN)/pytest -m 'not full' $(ARGS)

test-full: install-full test-programs ## The tests that need TensorFlow, dlib or kube-apiserver, and the slow ones
	$(FULL)/bin/python -m pytest -m full $(ARGS)

bench: install-full ## Time Fondly beside PySceneDetect and face_recognition
	$(FULL)/bin/python -m benchmarks.video_speed
	$(FULL)/bin/python -m benchmarks.photo_speed

evaluate: install ## Reproduce the figures in docs/quality.md
	for part in emotion identity detection laughter stills diary; do $(PYTHON) -m benchmarks.quality.$$part || exit; done

docs: install ## Regenerate docs/settings.md
	$(PYTHON) -m docs.settings_page > docs/settings.md

-include deploy/deploy.mk
