# shellcheck shell=bash
# Source this to put the tools that setup.sh installed first on PATH.
GIFTGENIUS_TOOLS="${GIFTGENIUS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/giftgenius}"
PATH="$GIFTGENIUS_TOOLS/bin:$GIFTGENIUS_TOOLS/rust/bin:$GIFTGENIUS_TOOLS/web/bin:$GIFTGENIUS_TOOLS/node/bin:$PATH"
export GIFTGENIUS_TOOLS PATH
