#!/usr/bin/env bash
# Gives each fuzz target so many seconds of CPU time, on all cores, and prints how many inputs it tried.
# Usage: fuzz/run.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$0")"

seconds=${1:-600}
targets=("${@:2}")
if [ ${#targets[@]} -eq 0 ]; then
    mapfile -t targets < <(basename -s .rs fuzz_targets/*.rs)
fi

# Coverage is all that libFuzzer needs, and a stable compiler can add it. Naming the host as the
# target keeps these flags away from build scripts.
host=$(rustc -vV | sed -n 's/^host: //p')
coverage=-Cllvm-args=-sanitizer-coverage
RUSTFLAGS="-Cpasses=sancov-module $coverage-level=4 $coverage-inline-8bit-counters \
$coverage-pc-table $coverage-trace-compares" \
    cargo build --target "$host" --target-dir target "${targets[@]/#/--bin=}"

# libFuzzer's own limit is by the clock, which on a busy machine would cut a target short.
fuzz() {
    local target=$1 verdict=passed used
    mkdir -p logs "corpus/$target" "artifacts/$target"
    nice -n 19 "target/$host/debug/$target" "corpus/$target" "seeds/$target" \
        -artifact_prefix="artifacts/$target/" -max_len=2048 -timeout=120 -rss_limit_mb=1024 \
        -print_final_stats=1 >"logs/$target" 2>&1 &
    while used=$(ps -o cputimes= -p $!) && [ "$used" -lt "$seconds" ]; do
        sleep 2
    done
    kill -USR1 $! 2>/dev/null || true
    wait $! || verdict="FAILED: see fuzz/logs/$target"
    printf '%-20s %10s inputs  %s\n' "$target" \
        "$(sed -n 's/^stat::number_of_executed_units: *//p' "logs/$target")" "$verdict"
    [ "$verdict" = passed ]
}
export -f fuzz
export host seconds
# shellcheck disable=SC2016
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz "$0"'
