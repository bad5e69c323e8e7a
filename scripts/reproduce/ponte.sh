#!/usr/bin/env bash
# Ponte against Ponte++ on files, on seeds and exactly, and the tournament with and without the duty.
source "$(dirname "$0")/common.sh"

cardlab ponte generate --seeds "$(seeds 2000)" --out "$work/trick-files"
play ponte/files ponte compare "$work/trick-files"
publish ponte/files
cp -r "$work/ponte-files/inputs" "$out/ponte/files"
play ponte/seeds ponte compare --seeds "$(seeds 10000000)" --summary-only
publish ponte/seeds tricks
cardlab ponte odds --format csv >"$out/ponte/exact.csv"

play ponte/tournament ponte run --seeds "$(seeds 500)"
publish ponte/tournament ranking
play ponte/follow-suit ponte run --follow-suit --seeds "$(seeds 500)"
publish ponte/follow-suit ranking

# duty NAME COMMAND...: publishes a run without the duty to follow suit, and one with it.
duty() {
    local name=ponte/$1
    shift
    play "$name" "$@"
    publish "$name"
    play "$name-follow-suit" "$@" --follow-suit
    publish "$name-follow-suit"
}

nine=(--tricks 9 --against cheap --against counter --seeds "$(seeds 40)")
duty perfect ponte solve "${nine[@]}"
duty nine-tricks ponte run "${nine[@]}" -s search -s ismcts -s rollout -s cheap -s counter \
    -s highest -s lowest -s random

for rival in search cheap counter highest lowest random; do
    # A rollout that imagined three copies of search would take minutes a game.
    duty "known-rival/$rival" ponte run --against $rival --seeds "$(seeds 100)" \
        -s search -s "rollout:base=counter,others=${rival/search/counter}"
done

play ponte/ismcts ponte run --follow-suit --against counter -s ismcts -s cheap --seeds "$(seeds 100)"
publish ponte/ismcts

duty leading ponte run --seats search,search,search,search --seeds "$(seeds 1000)"
