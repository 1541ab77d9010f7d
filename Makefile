# Every recipe runs with the tools that scripts/setup.sh installs.
SHELL := bash
export BASH_ENV := $(CURDIR)/scripts/env.sh
PREFIX ?= $(HOME)/.local
WASM := --target wasm32-unknown-unknown
.NOTPARALLEL:
.PHONY: run chat build install package site dev test lint test-rust test-browser bench generate setup

run: build
	target/release/giftgenius serve --open $(ARGS)

# The chat widget in a stand-in host.
chat: build
	target/release/giftgenius serve --open --chat-preview $(ARGS)

build: setup
	scripts/build-web.sh
	scripts/build-chat.sh
	scripts/build-try.sh
	cargo build --locked --release --package giftgenius

install: build
	mkdir -p "$(PREFIX)/bin"
	install target/release/giftgenius "$(PREFIX)/bin/giftgenius"

package: build
	scripts/package.sh

# The demo site, with "Try it with your shop", for any static host.
site: build
	rm -rf target/site
	target/release/giftgenius export --out target/site

dev:
	scripts/setup.sh --trunk
	scripts/build-try.sh --dev
	trunk serve --offline

test: lint test-rust test-browser

lint: setup
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
	cargo clippy --locked $(WASM) --package giftgenius-widget --package giftgenius-try \
		--package giftgenius-tools --features giftgenius-tools/bindings -- -D warnings
	cargo clippy --locked $(WASM) --package giftgenius-widget --no-default-features --features chat -- -D warnings
	npm run --silent lint
	npm run --silent typecheck

test-rust: build
	cargo test --locked --workspace

test-browser: package
	scripts/setup.sh --browser
	npm run --silent e2e

bench: build
	scripts/setup.sh --browser
	node bench/speed/run.js $(ARGS)

# Rewrites the files that come from the tools' definitions. A test fails while they are stale.
generate: setup
	GIFTGENIUS_GENERATE=1 cargo test --package giftgenius-contract --features schema --test generated

setup:
	@scripts/setup.sh
