#!/usr/bin/env bash
# Writes the playground into a folder, as a static site with index.html at its top. It needs Rust and Node.js 20.19.
set -euo pipefail
if [ $# -ne 1 ] || [[ $1 == -* ]]; then
    echo "usage: $0 FOLDER" >&2
    exit 2
fi
mkdir -p -- "$1"
site=$(cd "$1" && pwd)
# shellcheck source=scripts/web-tools.sh
source "$(dirname "$0")/web-tools.sh"

cargo build --release
wasm-bindgen --target web --no-demangle --remove-name-section --out-dir pkg \
    "$CARGO_TARGET_DIR/wasm32-unknown-unknown/release/qcg_web.wasm"
vite build --logLevel warn --outDir "$site"
echo "The playground is in $site"
