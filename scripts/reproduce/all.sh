#!/usr/bin/env bash
# Makes everything under results/.
set -euo pipefail
for script in arena ponte ceilings leaderboard literature lists times; do
    "$(dirname "$0")/$script.sh" "$@"
done
