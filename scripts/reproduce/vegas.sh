#!/usr/bin/env bash
# The profit of strong play under the Vegas rules, on enough deals to know it to within 25 cents.
source "$(dirname "$0")/common.sh"

profit() {
    play "vegas/$1" run --rules "$1" --arena none --seeds "$(seeds "$2")" --summary-only \
        -s heuristic -s fast --rank-by profit
    publish "vegas/$1"
}

profit vegas1 220000
profit vegas3 480000
