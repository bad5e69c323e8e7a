#!/usr/bin/env bash
# What a game of each leaderboard strategy costs on one core. Run it on an idle machine.
source "$(dirname "$0")/common.sh"

# measure RULES SIGHT DEALS
measure() {
    play "times/$1" run --rules "$1" --sight "$2" --seeds "$(seeds "$3")" --threads 1 \
        -s greedy -s heuristic -s bjarnason -s fast -s best
    publish "times/$1" time
    cp "$work/times-$1/timing.csv" "$out/times/$1"
}

measure paciencia table 4000
measure draw3 stock 1000
measure draw1 stock 500
measure vegas1 table 1000
measure vegas3 table 1000
