#!/usr/bin/env bash
# The published players, under their papers' rules and sights.
source "$(dirname "$0")/common.sh"

# study NAME DEALS FLAG...
study() {
    local name=literature/$1 deals=$2
    shift 2
    play "$name" run "$@" --arena none --max-moves 20k --seeds "$(seeds "$deals")" --summary-only
    publish "$name"
}

bjarnason=(--rules draw3 --sight stock)
study bjarnason 100000 "${bjarnason[@]}" -s 'bjarnason:prune=none|runs|all' \
    -s bjarnason:ties=random -s 'bjarnason:order=random,prune=none|all'
study hindsight-10 2000 "${bjarnason[@]}" -s 'hindsight:common=no,cards=no|yes,samples=10'
study hindsight-100 400 "${bjarnason[@]}" -s hindsight:common=no,cards=no,samples=100
study uct 600 "${bjarnason[@]}" -s 'uct:trajectories=100,base=(bjarnason:order=random,prune=all)'

study planner 5000 --rules draw3 --sight all -s 'planner:levels=0|1'

yan=(--rules draw3 --runs whole --sight all)
study yan 100000 "${yan[@]}" -s yan -s yan:waste-home=5 -s yan:waste-home=5,uncover=5
study yan-rollouts 10000 "${yan[@]}" -s 'yan:levels=1|2'

# The paper does not say how hindsight breaks ties, which are common with ten samples.
# A random choice among them can wander for thousands of moves, hence the lower limit.
play literature/hindsight-random-ties run "${bjarnason[@]}" --arena none --max-moves 500 --summary-only \
    -s 'hindsight:common=no,cards=no,samples=10,guide=(bjarnason:order=random)' --seeds "$(seeds 1000)"
publish literature/hindsight-random-ties

# Ensemble-UCT can wander too, and a game takes seconds. --quick grows fewer trees.
play literature/ensemble-uct run "${bjarnason[@]}" --arena none --max-moves 1000 --summary-only \
    -s "uct:trajectories=200,trees=$((divisor > 1 ? 2 : 20)),base=(bjarnason:order=random,prune=all)" \
    --seeds "$(seeds 40)"
publish literature/ensemble-uct
