#!/bin/sh
# Imports a shop's products again. Run it from cron, or from the systemd timer beside it.
#
#   update-catalog.sh SOURCE CATALOG_FOLDER [FLAG...]
#
# It prints nothing when all is well, so cron mails only failures. The last good report is kept in
# import-report.txt in the current folder, which should not be a served one.
set -eu

if [ $# -lt 2 ]; then
    echo "usage: $0 SOURCE CATALOG_FOLDER [FLAG...]" >&2
    exit 2
fi
source=$1 folder=$2
shift 2

report=$(mktemp import-report.XXXXXX)
trap 'rm -f "$report"' EXIT

if "${GIFTGENIUS:-giftgenius}" import "$source" --out "$folder" "$@" >"$report" 2>&1; then
    mv "$report" import-report.txt
else
    cat "$report" >&2
    echo "The catalog in $folder is unchanged." >&2
    exit 1
fi
