#!/usr/bin/env bash
# Every arena policy by every slot count, and the policies under other games.
source "$(dirname "$0")/common.sh"

policies=garwick,garwick-equal5-growth5-size0,shift,paired,tuned
play arena/slots run -s greedy --arena $policies --slots 52..=120 --seeds "$(seeds 20000)" --summary-only
publish arena/slots arena-collisions arena-cards-moved
# A row for each entrant and count would be most of the folder.
rm "$out/arena/slots/histograms.csv"

play arena/games run -s greedy -s heuristic -s random -s reflex -s learned --rules paciencia,draw3 \
    --arena $policies --seeds "$(seeds 100000)" --summary-only
publish arena/games
rm "$out/arena/games/histograms.csv"
