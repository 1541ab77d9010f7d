#!/usr/bin/env bash
# Builds dist/web (the page, the loader, the wasm) and dist/art (the demo catalog's pictures).
# With --dev it skips the optimisers, the size limits and the JavaScript build for pages that forbid wasm.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/env.sh
. scripts/env.sh

case "$*" in
  # Small frames and addresses repeat more, and so compress better.
  "") profile=wasm folder=wasm small="-Cllvm-args=--inline-max-stacksize=64 -Clink-arg=-zstack-size=524288" ;;
  --dev) profile=dev folder=debug small= ;;
  *) echo "usage: scripts/build-web.sh [--dev]" >&2; exit 2 ;;
esac
target=${CARGO_TARGET_DIR:-target}
glue=$target/web/$profile

# Cargo skips link-time optimisation while the crate is also an rlib. The function names stay, for wasm-opt to sort by.
# shellcheck disable=SC2086
cargo rustc --package giftgenius-widget --lib --crate-type cdylib --target wasm32-unknown-unknown \
  --profile "$profile" -- -C strip=debuginfo $small
scripts/bind-wasm.sh "$target/wasm32-unknown-unknown/$folder/giftgenius_widget.wasm" "$glue" "$@"
node scripts/bundle-web.js "$glue/widget" "$@"
