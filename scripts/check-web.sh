#!/usr/bin/env bash
# Builds the playground, checks its size and its code, and tests it in Chromium. Any arguments go to Playwright.
set -euo pipefail
# shellcheck source=scripts/web-tools.sh
source "$(dirname "$0")/web-tools.sh"
if ! CHROMIUM=${CHROMIUM:-$(command -v chromium)}; then
    apt-get update -qq
    apt-get install -qq --yes --no-install-recommends chromium fonts-dejavu-core >/dev/null
    CHROMIUM=$(command -v chromium)
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Clippy lints the crate as it compiles it, which saves a second pass over all its dependencies.
RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings "$root/scripts/build-web.sh" "$work/site"

bytes=$(gzip --stdout "$work"/site/assets/*.wasm | wc -c)
echo "The module has $bytes bytes after gzip; the limit is 1500000."
[ "$bytes" -le 1500000 ]

tsc
biome ci --error-on-warnings
CHROMIUM=$CHROMIUM SITE=$work/site playwright test --output "$CARGO_TARGET_DIR/web-tests" "$@"
