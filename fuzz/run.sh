#!/usr/bin/env bash
# Runs fuzz targets side by side, and prints how many inputs each one tried.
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

mkdir -p logs
pids=()
for target in "${targets[@]}"; do
    mkdir -p "corpus/$target" "artifacts/$target"
    nice -n 19 "target/$host/debug/$target" "corpus/$target" "seeds/$target" \
        -artifact_prefix="artifacts/$target/" -max_total_time="$seconds" -max_len=2048 \
        -timeout=60 -rss_limit_mb=1024 -print_final_stats=1 >"logs/$target" 2>&1 &
    pids+=($!)
done

status=0
for index in "${!targets[@]}"; do
    verdict=passed
    wait "${pids[index]}" || { verdict="FAILED: see fuzz/logs/${targets[index]}" && status=1; }
    runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "logs/${targets[index]}")
    printf '%-20s %10s inputs  %s\n' "${targets[index]}" "$runs" "$verdict"
done
exit "$status"
