#!/usr/bin/env bash
# What a game of each leaderboard strategy costs on one core. Run it on an idle machine.
source "$(dirname "$0")/common.sh"

# measure NAME RULES SIGHT DEALS
measure() {
    play "times/$1" run --rules "$2" --sight "$3" --seeds "$(seeds "$4")" --threads 1 \
        -s greedy -s heuristic -s bjarnason -s learned -s fast -s best
    publish "times/$1" time
    cp "$work/times-$1/timing.csv" "$out/times/$1"
}

measure paciencia paciencia table 2000
measure paciencia-stock paciencia stock 400
measure draw3 draw3 stock 1000
measure draw1 draw1 stock 200
measure vegas1 vegas1 table 1000
measure vegas3 vegas3 table 600
