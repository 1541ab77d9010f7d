#!/usr/bin/env bash
# Runs `cargo build` for one of the wasm products. The build and the lint both come through here, because Cargo
# shares a compiled dependency only between commands that turn on the same features in it.
# usage: scripts/cargo-wasm.sh page|chat|engine [CARGO FLAGS]
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/env.sh
. scripts/env.sh

case ${1:-} in
  page) packages=(--package giftgenius-widget --package giftgenius-page-engine) ;;
  # The chat holds no engine. Naming it all the same gives serde, and so Leptos, the page's features.
  chat) packages=(--package giftgenius-widget --package giftgenius-page-engine --no-default-features --features giftgenius-widget/chat) ;;
  # The engine's JavaScript class needs few dependencies that the importer does not.
  engine) packages=(--package giftgenius-try --package giftgenius-tools --features giftgenius-tools/bindings) ;;
  *) echo "usage: scripts/cargo-wasm.sh page|chat|engine [CARGO FLAGS]" >&2; exit 2 ;;
esac
exec cargo build --locked --target wasm32-unknown-unknown "${packages[@]}" "${@:2}"
