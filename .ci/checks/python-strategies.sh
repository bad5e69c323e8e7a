#!/usr/bin/env bash
# Plays the strategies in examples/python, and the one in the docs, through exec.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PYTHONDONTWRITEBYTECODE=1
unset PYTHONUNBUFFERED

# The rows of a Klondike run without the columns that name the strategy.
rows() {
    "$CARDLAB" run --strict --out - "$@" | cut -d, -f1-3,5-14
}

echo "greedy.py gives the rows of greedy"
sweep=(--rules "paciencia,draw1,draw3,vegas1,vegas3" --sight "table,all" --seeds 0..100)
rows -s greedy "${sweep[@]}" >"$work/rust.csv"
rows -s 'exec:python3 examples/python/greedy.py' "${sweep[@]}" >"$work/python.csv"
test "$(wc -l <"$work/python.csv")" = 1001
cmp "$work/rust.csv" "$work/python.csv"

echo "uncover.py wins games and explains its moves"
uncover='exec:python3 examples/python/uncover.py'
rows -s "$uncover" --rules draw1 --seeds 0..50 >"$work/uncover.csv"
grep -q ',won,' "$work/uncover.csv"
"$CARDLAB" replay -s "$uncover" --seed 7 --explain >"$work/replay.txt"
grep -q 'useful moves' "$work/replay.txt"

echo "folk.py plays by its parameters, and by its defaults without them"
folk='python3 examples/python/folk.py'
for depth in "" depth=5 depth=-5; do
    rows -s "exec:$depth $folk" --rules draw3 --seeds 0..20 >"$work/folk-$depth.csv"
done
cmp "$work"/folk-{,depth=5}.csv
test "$(<"$work/folk-depth=5.csv")" != "$(<"$work/folk-depth=-5.csv")"

echo "the random strategy in the docs may print, and does not depend on threads"
cp examples/python/cardlab_strategy.py "$work"
{
    echo 'print("loading")'
    sed -n '/^```python$/,/^```$/{/^```/!p;}' docs/external-strategies.md
} >"$work/docs.py"
for threads in 1 3; do
    "$CARDLAB" run -s "exec:python3 $work/docs.py" --seeds 0..200 --strict \
        --threads "$threads" --out "$work/threads-$threads" >/dev/null
done
cmp "$work"/threads-{1,3}/games.csv
grep -q loading "$work/threads-1/stderr.log"

echo "a print before the helper's loop may reach cardlab ahead of the first answer"
PYTHONUNBUFFERED=1 "$CARDLAB" run -s "exec:python3 $work/docs.py" --seeds 0..200 --strict \
    --out "$work/unbuffered" >/dev/null
cmp "$work"/{threads-1,unbuffered}/games.csv
grep -q 'ignored on standard output: loading' "$work/unbuffered/stderr.log"

echo "ponte_thrifty.py finishes its games"
"$CARDLAB" ponte run -s random -s 'exec:python3 examples/python/ponte_thrifty.py' \
    --seeds 0..10 --follow-suit --strict --out - >"$work/ponte.csv"
test "$(grep -c ',finished,' "$work/ponte.csv")" = 160
