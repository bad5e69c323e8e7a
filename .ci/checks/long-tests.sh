#!/usr/bin/env bash
# The sweeps of which `cargo test` runs a sample, such as the solver's pruning against plain searches.
set -euo pipefail

log=$(mktemp)
trap 'rm -f "$log"' EXIT

cargo test --locked --tests at_length -- --ignored | tee "$log"
# A filter that matches no test would pass too.
test "$(grep -c 'at_length \.\.\. ok$' "$log")" = "$(git grep -h '^ *#\[ignore' -- '*.rs' | wc -l)"

echo "the example games' own tests"
cargo test --locked --workspace --exclude cardlab-python --exclude cardlab-benches --bin freecell --bin hearts
