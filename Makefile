SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.NOTPARALLEL:
.PHONY: help demo demo-down build generate lint lint-rest check test test-browser test-slow test-firefox test-webkit test-e2e test-model test-install search test-upgrade chaos bench eval cluster

# Where scripts/install-tools puts programs.
export PATH := $(PATH):$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/sightline-dev/tools/bin

BROWSER_TESTS = $(shell find tests -name '*.test.js' -not -name '*.slow.test.js' -not -path 'tests/model/*' -not -path 'tests/browsers/webkit/*' | sort)
FIREFOX_TESTS = tests/browsers/firefox.test.js $(wildcard tests/explore/*.test.js) $(patsubst %,tests/%.test.js,\
	capture/access capture/flows capture/pixels capture/states inspect/rules inspect/runtime proof/arrived proof/loaded report/self-review.slow)
BENCHES = $(or $(FILES),$(wildcard benches/*.js benches/cluster/*.js))
SHELL_SCRIPTS = $(wildcard scripts/* tests/*/*.sh eval/lib/*.sh eval/*/*/case.sh) .ci/run e2e/local-cluster
TYPED = $(shell git ls-files '*tsconfig.json')

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-14s%s\n", $$1, $$2 }' Makefile

demo: build ## Start a cluster, review a small shop in it and save the report
	@scripts/demo

demo-down: ## Remove the cluster, its images and the demo's report
	scripts/cluster down
	scripts/images clean
	rm -rf sightline-out/demo

build: ## Build target/debug/sightline
	@command -v cargo >/dev/null || { echo "error: install Rust 1.95 or later (https://rustup.rs)" >&2; exit 1; }
	cargo build --locked

generate: build ## Rewrite the CRDs, schemas, reference pages and driver's types from the Rust types
	target/debug/sightline generate .

lint: lint-rest ## Formatting, linters, types and generated files
	cargo clippy --locked --all-targets -- -D warnings

lint-rest: build
	scripts/install-tools check
	cargo fmt --check
	npx eslint --max-warnings 0 .
	for project in $(TYPED); do npx tsc --strict --project "$$project"; done
	shellcheck --external-sources $(SHELL_SCRIPTS)
	helm lint --strict --quiet charts/sightline examples/helm-hook
	actionlint .github/workflows/*.yaml examples/github-actions/*.yaml
	scripts/check-generated

check: lint ## The quick part of `make test`: lint and unit tests
	cargo test --locked

test: ## Everything: lint, unit tests, browser tests and cluster tests
	@scripts/test

test-browser: build ## The tests of the binary on this machine; FILES=... for some
	scripts/install-tools browser firefox
	node --test --test-reporter spec --test-concurrency 2 $(or $(FILES),$(BROWSER_TESTS))

test-slow: ## The tests that take too long for every commit; run them before a release
	$(MAKE) test-browser FILES="$(shell find tests -name '*.slow.test.js')"
	$(MAKE) test-e2e FILES="$(wildcard e2e/*.slow.test.js)"

test-firefox: build ## The main tests of captures, proofs and the inspector, in Firefox; FILES=... for some
	scripts/install-tools browser firefox
	TEST_BROWSER=firefox node --test --test-reporter spec --test-concurrency 2 $(or $(FILES),$(FIREFOX_TESTS))

test-webkit: build ## The in-page scripts and the inspector's fixtures, in WebKitGTK
	scripts/install-tools browser webkit
	xvfb-run --auto-servernum --server-args '-screen 0 1280x4096x24' node --test --test-reporter spec tests/browsers/webkit/*.test.js

test-e2e: build ## The tests on a real cluster; FILES=... for some
	scripts/cluster with scripts/e2e $(FILES)

test-model: build ## The tests against a real local model server (a large download)
	scripts/install-tools browser
	node --test --test-reporter spec tests/model/*.test.js

test-install: ## Install from a Git URL and from the crate's archive, and review with each
	scripts/install-tools browser
	scripts/test-install

cluster: ## Start a cluster and leave it running, so that cluster tests start at once
	scripts/cluster up

search: ## Ten thousand random histories of the operator, where `make test` tries four hundred
	SIGHTLINE_HISTORIES=10000 cargo test --locked --lib every_promise_holds

RELEASE_COMMIT = 19da912
test-upgrade: export RELEASED ?= $(CURDIR)/target/released
test-upgrade: build ## Build the released version, and upgrade a real cluster from it
	mkdir -p "$$RELEASED" && git archive $(RELEASE_COMMIT) | tar --extract --directory "$$RELEASED"
	cd "$$RELEASED" && npm --prefix browser ci --no-audit --no-fund && cargo build --locked
	scripts/cluster with scripts/e2e e2e/upgrade/released.js

chaos: build ## Fifty runs on a real cluster while its parts are killed and broken
	scripts/cluster with scripts/e2e e2e/chaos/store.js e2e/chaos/runs.js

bench: export SIGHTLINE = $(CURDIR)/target/dist/sightline
bench: ## Speed and memory beside the peers, with the build that is published; FILES=... for some
	scripts/install-tools browser
	npm --prefix benches install --no-package-lock --no-audit --no-fund
	cargo build --locked --profile dist
	for bench in $(filter-out benches/cluster/%,$(BENCHES)); do node "$$bench"; done
	$(if $(filter benches/cluster/%,$(BENCHES)),scripts/cluster with scripts/e2e $(filter benches/cluster/%,$(BENCHES)))

eval: build ## Score the inspector on healthy applications and real bugs; DATA=DIR adds the public labelled pages
	scripts/install-tools browser
	node eval/run.js $(if $(DATA),--data "$(DATA)")
