# shellcheck shell=bash
# Source this to put the tools that setup.sh installs first on PATH.
GIFTGENIUS_TOOLS="${GIFTGENIUS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/giftgenius}"
if [[ $PATH != "$GIFTGENIUS_TOOLS/bin:"* ]]; then
  PATH="$GIFTGENIUS_TOOLS/bin:$GIFTGENIUS_TOOLS/rust/bin:$GIFTGENIUS_TOOLS/web/bin:$GIFTGENIUS_TOOLS/node/bin:$PATH"
fi
export GIFTGENIUS_TOOLS PATH
