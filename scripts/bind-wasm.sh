#!/usr/bin/env bash
# Gives a wasm its glue and, without --dev, optimises it and turns it into JavaScript too.
# usage: scripts/bind-wasm.sh WASM FOLDER [--dev|--split]
set -euo pipefail
built=$1 glue=$2
is_stale=false
for input in "$built" scripts/{bind-wasm.sh,build-plain.js,split-wasm.js}; do
  [[ $input -nt $glue/done ]] && is_stale=true
done
$is_stale || exit 0

wasm-bindgen --target=web --no-typescript --out-dir="$glue" --out-name=widget "$built"
if [[ ${3:-} != --dev ]]; then
  features=(--enable-{bulk-memory,nontrapping-float-to-int,sign-ext,reference-types,multivalue,mutable-globals})
  [[ ${3:-} == --split ]] && names=--debuginfo || names=--strip-debug
  # Sorting by name puts similar code together for the compressor, and inlining would make it less alike.
  wasm-opt --one-caller-inline-max-function-size 0 --reorder-functions-by-name -Oz \
    --low-memory-unused --zero-filled-memory "$names" --strip-producers --strip-target-features "${features[@]}" \
    "$glue/widget_bg.wasm" -o "$glue/widget_bg.wasm"
  [[ ${3:-} != --split ]] || node scripts/split-wasm.js "$glue" "${features[@]}"
  node scripts/build-plain.js "$built" "$glue/plain"
fi
touch "$glue/done"
