#!/usr/bin/env bash
# The scripts behind results/ work, and what is published there is what this cardlab gives.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

OUT=$work scripts/reproduce/all.sh --quick >/dev/null
OUT=$work scripts/reproduce/weights.sh --quick
"$CARDLAB" run -s "learned:weights=$work/runs/weights/paciencia.bin" \
    -s "reflex:weights=$work/runs/weights/reflex.bin" --seeds 0..100 --strict --out "$work/trained"

python3 scripts/plot_example.py "$work/trained" "$work/plot.png"
test -s "$work/plot.png"

# The run on trick files is published without its 100,000 inputs.
git ls-files 'results/*/run.toml' | grep -v ponte/files | while read -r manifest; do
    "$CARDLAB" verify "$(dirname "$manifest")" --sample 7
done
