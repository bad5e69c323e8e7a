#!/usr/bin/env bash
# A game in a crate of its own gets every kind of experiment, with no change to cardlab.
set -euo pipefail

test "$(cat examples/freecell/src/*.rs | wc -l)" -lt 500
# `cargo build --release --workspace --bins` builds it beside cardlab.
program=$(dirname "$CARDLAB")/freecell
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

run=(freecell run -s random -s 'scorer:space=2|8' --cells 4,7)
"$program" "${run[@]}" --seeds 0..40 --strict --out whole | grep "Paired differences"
grep -q '^random cells=7,scorer:space=8 cells=7,foundation,40,-' whole/pairs.csv
head -n 1 whole/summary.csv | grep -q parked_mean

"$program" "${run[@]}" --seeds 0..15 --out resumed >/dev/null
"$program" resume resumed --seeds 0..40 >/dev/null
for shard in 0 1; do
    "$program" "${run[@]}" --seeds 0..40 --shard $shard/2 --out $shard >/dev/null
done
"$program" merge 0 1 --out merged >/dev/null
for file in games summary pairs histograms; do
    cmp whole/$file.csv resumed/$file.csv
    cmp whole/$file.csv merged/$file.csv
done

"$program" freecell tune -s scorer --objective foundation --generations 2 --deals 4 --out tuned
"$program" freecell run -s tuned/parameters.toml --seeds 0..40 --out after >/dev/null
"$program" compare after whole
for folder in merged tuned; do
    "$program" verify $folder
done
# The folders say enough of the game for a cardlab that does not have it.
"$CARDLAB" report whole tuned
test -s whole/report/whole-sweep-cells-won.svg
