#!/usr/bin/env bash
# Writes the release archive and the npm tarball into target/package, from what `make build` has left.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/env.sh
. scripts/env.sh

binary=target/release/giftgenius
version=$($binary --version | cut -d' ' -f2)
name=giftgenius-$version-$(rustc --print host-tuple)
out=target/package
rm -rf $out
mkdir -p "$out/$name" $out/npm

cp -R $binary README.md LICENSE THIRD-PARTY-NOTICES.md docs examples "$out/$name"
node scripts/notices.js all >"$out/$name/notices.txt"
tar -czf "$out/$name.tar.gz" -C $out "$name"

# The demo catalog has a folder of its own, so that a page that names no catalog never shows its gifts.
$binary export --out $out/site >/dev/null
cp -R $out/site/{giftgenius.js,giftgenius.d.ts,notices.txt,assets} web/npm/* LICENSE $out/npm
cp -R $out/site/catalog $out/npm/demo/catalog
(cd $out/npm && npm pkg set version="$version" && npm pack --silent --pack-destination .. >/dev/null)

rm -rf "${out:?}/$name" $out/npm $out/site
ls $out/*
