#!/usr/bin/env bash
# The scripts behind results/ work, and what is published there is what this cardlab gives.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

OUT=$work scripts/reproduce/all.sh --quick >/dev/null
OUT=$work scripts/reproduce/weights.sh --quick
"$CARDLAB" run -s "learned:weights=$work/runs/training-paciencia-v2/weights.bin" -s learned \
    --seeds 0..100 --strict --out "$work/trained"

python3 scripts/plot_example.py "$work/trained" "$work/plot.png"
test -s "$work/plot.png"

git ls-files 'results/*/run.toml' | while read -r manifest; do
    # A game of Ensemble-UCT can take minutes.
    [[ $manifest == */ensemble-uct/* ]] && sample=1 || sample=7
    "$CARDLAB" verify "$(dirname "$manifest")" --sample $sample
done

python3 scripts/alias_grid.py "$CARDLAB" --deals 200
