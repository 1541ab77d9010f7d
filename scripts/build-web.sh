#!/usr/bin/env bash
# Builds dist/web (the page, the loader, the wasm) and dist/art (the demo catalog's pictures).
# With --dev it skips the optimisers, the size limits, the JavaScript build for pages that forbid wasm, and the reader of older catalogs.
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
built=$target/wasm32-unknown-unknown/$folder

scripts/cargo-wasm.sh page --profile "$profile" --bin page --bin engine --bin upgrade
printf '%s\n' page engine | xargs -P 2 -I NAME scripts/bind-wasm.sh "$built/NAME.wasm" "$glue/NAME" "${1:---split}"
[[ $profile == dev ]] || scripts/bind-wasm.sh "$built/upgrade.wasm" "$glue/upgrade"
node scripts/bundle-web.js "$glue/page/widget" "$glue/engine/widget" "$@"
