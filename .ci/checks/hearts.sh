#!/usr/bin/env bash
# A game of several players in a crate of its own gets all that docs/adding-a-game.md says.
set -euo pipefail

# `cargo build --release --workspace --bins` builds it beside cardlab.
program=$(dirname "$CARDLAB")/hearts
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp examples/python/{cardlab_strategy,any_game}.py "$work"
cd "$work"

hearts() { "$program" hearts "$@"; }
# The entrant of rank 1 in a run folder.
winner() {
    python3 -c 'import csv, sys; print(*{r["strategy"] for r in csv.DictReader(sys.stdin) if r["rank"] == "1"})' \
        <"$1/summary.csv"
}

hearts run --pass left,none --seeds 0..100 --strict --out default
test "$(winner default)" = careful
for search in rollout:samples=8 ismcts:iterations=100; do
    hearts run -s 'exec:python3 any_game.py hearts' -s $search --against random --seeds 0..20 \
        --strict --out "${search%:*}"
    test "$(winner "${search%:*}")" = $search
done
hearts run --seats careful,random,careful,random --seeds 0..100 --strict --out seats
hearts replay --seats ismcts,careful,careful,careful --seed 7 --explain >replay.txt
grep -q 'points .* (mean of' replay.txt
hearts tune -s careful --generations 2 --deals 20 --out tuned
hearts solve --against careful --pass none --seeds 0..3 --max-nodes 100k --out solved
for folder in default seats tuned solved; do
    "$program" verify $folder
    "$CARDLAB" report $folder
done
