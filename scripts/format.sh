#!/usr/bin/env bash
# Formats all Rust code, or with --check only reports what is not formatted.
set -euo pipefail
cd "$(dirname "$0")/.."

for manifest in Cargo.toml {fuzz,examples/*,benches/peers/cgt,crates/qcg-{python,web}}/Cargo.toml; do
    cargo fmt --all --manifest-path "$manifest" "$@"
done
# A macro declares the games' modules, and `cargo fmt` does not look inside it.
rustfmt --edition 2024 "$@" crates/qcg-games/src/*/mod.rs
