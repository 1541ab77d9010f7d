#!/usr/bin/env bash
# Builds dist/chat: the widget as one document, and the stand-in host that previews it.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/env.sh
. scripts/env.sh

target=${CARGO_TARGET_DIR:-target}
cargo rustc --package giftgenius-widget --lib --crate-type cdylib --target wasm32-unknown-unknown \
  --profile chat --no-default-features --features chat -- -C strip=debuginfo
scripts/bind-wasm.sh "$target/wasm32-unknown-unknown/chat/giftgenius_widget.wasm" "$target/web/chat"
node scripts/bundle-chat.js "$target/web/chat"
