#!/usr/bin/env bash
# A game in a crate of its own gets every kind of experiment, with no change to cardlab.
set -euo pipefail

test "$(cat examples/freecell/src/*.rs | wc -l)" -lt 350
# `cargo build --release --workspace --bins` builds both programs beside cardlab.
built=$(dirname "$CARDLAB")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

run=(freecell run -s random -s 'scorer:space=2|8' --cells 4,7)
for program in "$built/freecell-whole-deal" "$built/freecell"; do
    cd "$(mktemp -d -p "$work")"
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
done

echo "only the move-by-move game has solve and replay"
"$program" freecell replay -s scorer --seed microsoft:1 --explain >replay.txt
grep -q '>foundation' replay.txt
# Microsoft's deal 1 is known to need three cells, and deal 2 one.
"$program" freecell solve --seeds microsoft:1..=2 --cells 0,1,3 --out solved
test "$(cut -d, -f3 solved/verdicts.csv | xargs)" = \
    "verdict unwinnable unwinnable winnable unwinnable winnable winnable"
"$program" verify solved
"$CARDLAB" report solved
