#!/usr/bin/env bash
# The leaderboard of each rule set, with its ceiling. Fails if a strategy wins an unwinnable deal.
source "$(dirname "$0")/common.sh"

scripts/reproduce/ceilings.sh "$@"

# leaderboard RULES SIGHT DEALS [-s STRATEGY]...
leaderboard() {
    local rules=$1 sight=$2 deals=$3 report=$work/report-$1
    shift 3
    play "leaderboard/$rules" run --rules "$rules" --sight "$sight" --seeds "$(seeds "$deals")" \
        -s greedy -s heuristic -s bjarnason "$@" -s fast -s best
    publish "leaderboard/$rules"
    cardlab report "$work/leaderboard-$rules" "$work/ceilings-$rules" \
        --title "Leaderboard: $rules" --out "$report"
    if grep 'class="warning"' "$report/index.html" >&2; then
        exit 1
    fi
}

leaderboard paciencia table 200000 -s random -s learned
leaderboard draw3 stock 30000
leaderboard draw1 stock 10000
leaderboard vegas1 table 30000
leaderboard vegas3 table 30000

# It is quick enough for a narrower interval.
play leaderboard/paciencia-fast run -s fast --seeds "$(seeds 1000000)"
publish leaderboard/paciencia-fast
