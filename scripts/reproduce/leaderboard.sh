#!/usr/bin/env bash
# The leaderboard of each rule set. Fails if the solver calls a deal unwinnable that a strategy won.
source "$(dirname "$0")/common.sh"

# leaderboard NAME RULES SIGHT DEALS DEALS_FOR_BEST
leaderboard() {
    local name=leaderboard/$1 game=(--rules "$2" --sight "$3" --arena none)
    local best=$work/leaderboard-$1 won=$work/won-$1.csv
    play "$name-fast" run "${game[@]}" --seeds "$(seeds "$4")" --summary-only \
        -s greedy -s heuristic -s fast
    publish "$name-fast"
    play "$name" run "${game[@]}" --seeds "$(seeds "$5")" -s fast -s best
    publish "$name"

    # The header has `won` too, as a column.
    grep ,won, "$best/games.csv" | cut -d, -f1 | uniq >"$won"
    if [[ $(wc -l <"$won") -gt 1 ]]; then
        play "won/$1" solve --rules "$2" --seeds-file "$won"
        if grep unwinnable "$work/won-$1/verdicts.csv" >&2; then exit 1; fi
    fi
}

leaderboard draw3 draw3 stock 150000 24000
leaderboard paciencia paciencia table 1000000 160000
leaderboard paciencia-stock paciencia stock 40000 6000
leaderboard draw1 draw1 stock 12000 2500
# These are enough deals to know the profit of `fast` to within 25 cents.
leaderboard vegas1 vegas1 table 210000 40000
leaderboard vegas3 vegas3 table 460000 8000
