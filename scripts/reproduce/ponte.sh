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
