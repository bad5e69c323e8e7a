#!/usr/bin/env bash
# Searches for the built-in priority lists, and fails unless it finds them, byte for byte. Then it
# measures them on deals that no search saw. With --quick it only shows that the steps work.
source "$(dirname "$0")/common.sh"

# list RULES SIGHT GAMES TEST_DEALS DEALS [FLAG...]
list() {
    local game=(--rules "$1" --sight "$2") folder=$work/discovery-$1
    if [[ -e $folder/run.toml ]]; then
        cardlab resume "$folder"
    else
        cardlab discover "${game[@]}" "${@:6}" --games $(($3 / divisor)) --test-deals $(($4 / divisor)) \
            --out "$folder"
    fi
    [[ $divisor -gt 1 ]] || cmp "$folder/best.priorities" "strategies/klondike/lists/$1.priorities"

    play "lists/$1" run "${game[@]}" --arena none --seeds "$(seeds "$5")" --summary-only \
        -s heuristic -s "list-$1"
    publish "lists/$1"
    cp "$folder/lines.csv" "$folder/curve.csv" "$out/lists/$1"
}

list draw3 stock 10000000 100000 100000
list draw1 table 5000000 50000 100000
list paciencia table 12000000 300000 2000000 --from scripts/reproduce/paciencia-start.priorities
