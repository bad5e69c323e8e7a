#!/usr/bin/env bash
# The solver's pruning against searches without it, on far more positions than `cargo test` tries.
set -euo pipefail

log=$(mktemp)
trap 'rm -f "$log"' EXIT

cargo test --locked --lib solver::tests::each_rule_agrees_at_length -- --ignored --nocapture | tee "$log"
# A filter that matches no test would pass too.
grep --quiet ' 1 passed' "$log"
