#!/usr/bin/env bash
# Fails if a change breaks a program written against the released public API.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

released=1e96103
packages=(qcg-core qcg-games qcg-solve qcg-reductions qcg-ising qcg-cli)
version=0.51.0

if [ "$(cargo semver-checks --version 2>/dev/null)" != "cargo-semver-checks $version" ]; then
    # Optimising it fully would take far longer than it runs.
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_DEBUG=false \
        cargo install --locked "cargo-semver-checks@$version"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Left to itself the tool builds every crate's dependencies afresh. So rustdoc describes a whole
# workspace at once, with the flags that the tool would use. Only rustdoc sees RUSTC_BOOTSTRAP, since
# some dependencies are rebuilt when it changes.
printf '#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n' >"$work/rustdoc"
chmod +x "$work/rustdoc"
describe() {
    RUSTDOC=$work/rustdoc \
        RUSTDOCFLAGS='-Z unstable-options --output-format json --document-private-items --document-hidden-items --cap-lints allow' \
        cargo doc --quiet --manifest-path "$1/Cargo.toml" --workspace --lib --no-deps --all-features
    mkdir "$work/$2"
    mv "$CARGO_TARGET_DIR"/doc/*.json "$work/$2"
}
describe . current
baseline=$CARGO_TARGET_DIR/api-$released-$(rustc --version | cut -d' ' -f2)
if [ ! -d "$baseline" ]; then
    mkdir "$work/source"
    git archive "$released" | tar -xC "$work/source"
    CARGO_TARGET_DIR=$work/target describe "$work/source" released
    mv "$work/released" "$baseline"
fi

for package in "${packages[@]}"; do
    echo "$package:"
    cargo semver-checks --release-type minor \
        --baseline-rustdoc "$baseline/${package//-/_}.json" --current-rustdoc "$work/current/${package//-/_}.json"
done
