# shellcheck shell=bash
# The playground's scripts source this. It installs those of their tools that are missing, keeps them in the
# target folder and in node_modules, and moves to crates/qcg-web.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
mkdir -p "${CARGO_TARGET_DIR:=$root/target}"
CARGO_TARGET_DIR=$(cd "$CARGO_TARGET_DIR" && pwd)
export CARGO_TARGET_DIR
tools=$CARGO_TARGET_DIR/web-tools
export PATH=$tools/bin:$PATH

# Cargo must not see the crate's .cargo/config.toml here, or it would compile the program for WebAssembly.
bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' "$root/crates/qcg-web/Cargo.lock")
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen" ]; then
    (cd "$root" && CARGO_TARGET_DIR=$tools/build CARGO_PROFILE_DEV_DEBUG=false cargo install --debug \
        --no-default-features --root "$tools" --bin wasm-bindgen "wasm-bindgen-cli@$bindgen")
    rm -rf "$tools/build"
fi

# Where rustup cannot add the target, conda-forge has a compiler with a matching library.
if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    if [ -x "$tools/rust/bin/rustc" ] || ! rustup target add wasm32-unknown-unknown; then
        [ -x "$tools/rust/bin/rustc" ] || micromamba create --quiet --yes --prefix "$tools/rust" \
            --channel conda-forge rust=1.94.0 rust-std-wasm32-unknown-unknown=1.94.0
        export PATH=$tools/rust/bin:$PATH
    fi
fi

cd "$root/crates/qcg-web" || exit
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
export PATH=$PWD/node_modules/.bin:$PATH
