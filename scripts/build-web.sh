#!/usr/bin/env bash
# Builds dist/web (the page, the loader, the wasm) and dist/art (the demo catalog's pictures).
# With --dev it skips the optimisers, the size limits and the JavaScript build for pages that forbid wasm.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/env.sh
. scripts/env.sh

case "$*" in
  "") profile=wasm folder=wasm ;;
  --dev) profile=dev folder=debug ;;
  *) echo "usage: scripts/build-web.sh [--dev]" >&2; exit 2 ;;
esac
target=${CARGO_TARGET_DIR:-target}
glue=$target/web/$profile

# Cargo skips link-time optimisation while the crate is also an rlib. The function names stay until
# wasm-opt has sorted by them, which puts similar code together for the compressor.
cargo rustc --package giftgenius-widget --lib --crate-type cdylib --target wasm32-unknown-unknown \
  --profile "$profile" -- -C strip=debuginfo
built=$target/wasm32-unknown-unknown/$folder/giftgenius_widget.wasm
if [[ $built -nt $glue/done || scripts/build-plain.js -nt $glue/done ]]; then
  wasm-bindgen --target web --no-typescript --out-dir "$glue" --out-name widget "$built"
  if [[ $profile == wasm ]]; then
    wasm-opt --reorder-functions-by-name -Oz --skip-pass=inlining-optimizing \
      --strip-debug --strip-producers --enable-bulk-memory --enable-nontrapping-float-to-int \
      --enable-sign-ext --enable-reference-types --enable-multivalue \
      "$glue/widget_bg.wasm" -o "$glue/widget_bg.wasm"
    node scripts/build-plain.js "$built" "$glue/plain"
  fi
  touch "$glue/done"
fi
node scripts/bundle-web.js "$glue/widget" "$@"
