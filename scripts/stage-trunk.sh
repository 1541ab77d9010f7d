#!/usr/bin/env bash
# Trunk's hook: puts the loader, the assets and the demo catalog beside the page that Trunk has staged.
set -euo pipefail
cd "$(dirname "$0")/.."
stage=${TRUNK_STAGING_DIR:?is set by Trunk: run trunk serve}
site=target/trunk-site

scripts/cargo-wasm.sh page --bin engine
scripts/bind-wasm.sh target/wasm32-unknown-unknown/debug/engine.wasm target/web/dev/engine --dev
node scripts/bundle-web.js "$stage/page" target/web/dev/engine/widget --dev
rm -rf "$site"
cargo run --quiet --package giftgenius -- export --out "$site"
# Trunk's own index.html stays, since it holds the script that reloads the page.
rm "$site/index.html"
cp -R "$site/." static/page.css "$stage"
