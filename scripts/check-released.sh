#!/usr/bin/env bash
# Runs the last release's Rust and command examples against today's code: those of its manual, its READMEs, its
# rustdoc and its example programs. `scripts/check-python.sh` does the same for its Python examples.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
scripts/released.sh "$old"

QCG_MANUAL=$old cargo test --workspace --all-features --test cli -- --ignored manual::

# The released example crate takes in all the other Rust examples, so that one build serves them all.
cd "$old/examples/toads-and-frogs"
mkdir pages examples
for program in "$old"/crates/*/examples/*.rs; do
    cp "$program" examples
done
while read -r source; do
    page=$(echo "${source#"$old"/}" | tr -c 'a-z0-9A-Z\n' _ | tr '[:upper:]' '[:lower:]')
    case $source in
    *.rs) sed -nE 's|^ *//[/!] ?||p' "$source" ;;
    *) cat "$source" ;;
    esac >"pages/$page.md"
    printf '#[cfg(doctest)]\n#[doc = include_str!("../pages/%s.md")]\nmod %s {}\n' "$page" "$page" >>src/lib.rs
done < <(grep -rl '```' "$old"/{README.md,docs/*.md,crates/*/README.md} "$old"/crates/qcg{,-{core,games,solve,reductions,ising}}/src)

# This page's one example is a command, which is built with the example's game in the place of the reader's.
sed -i 's/^```rust$/&,no_run/; s/your_family/toads_and_frogs::family/' pages/docs_cli_md.md

sed -i "s|\.\./\.\./crates|$root/crates|" Cargo.toml
cat >>Cargo.toml <<END

[dev-dependencies]
qcg = { path = "$root/crates/qcg", features = ["proptest"] }
qcg-core = { path = "$root/crates/qcg-core" }
qcg-games = { path = "$root/crates/qcg-games", features = ["proptest", "serde"] }
qcg-ising = { path = "$root/crates/qcg-ising" }
qcg-reductions = { path = "$root/crates/qcg-reductions" }
qcg-solve = { path = "$root/crates/qcg-solve" }
chacha20 = { version = "0.10", default-features = false, features = ["rng"] }
proptest = { version = "1", default-features = false, features = ["std"] }
rand = { version = "0.10", default-features = false, features = ["std"] }
serde_json = "1"
END
cp "$root/Cargo.lock" .
export CARGO_PROFILE_DEV_OPT_LEVEL=0
cargo test
# The other programs are benchmarks, which take minutes, and so are only built.
for program in flavours qbf_to_geography own_agent unfair_sampling; do
    cargo run --quiet --example "$program" >/dev/null
done
