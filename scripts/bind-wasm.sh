#!/usr/bin/env bash
# Gives the widget's wasm its glue and, without --dev, optimises it and turns it into JavaScript too.
# usage: scripts/bind-wasm.sh WASM FOLDER [--dev]
set -euo pipefail
built=$1 glue=$2
[[ $built -nt $glue/done || scripts/build-plain.js -nt $glue/done || $0 -nt $glue/done ]] || exit 0

wasm-bindgen --target web --no-typescript --out-dir "$glue" --out-name widget "$built"
if [[ ${3:-} != --dev ]]; then
  # Sorting by name puts similar code together for the compressor.
  wasm-opt --reorder-functions-by-name -Oz --skip-pass=inlining-optimizing \
    --strip-debug --strip-producers --enable-bulk-memory --enable-nontrapping-float-to-int \
    --enable-sign-ext --enable-reference-types --enable-multivalue \
    "$glue/widget_bg.wasm" -o "$glue/widget_bg.wasm"
  node scripts/build-plain.js "$built" "$glue/plain"
fi
touch "$glue/done"
