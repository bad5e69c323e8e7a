#!/bin/sh
# Merges the shards that shard.sh left in DIR into DIR/merged. It takes --cardlab and --threads,
# and their variables, as shard.sh does.
set -eu

cardlab=${CARDLAB:-cardlab}
threads=${CARDLAB_THREADS:-${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-}}}
while [ $# -ge 2 ]; do
    case $1 in
    --cardlab) cardlab=$2 ;;
    --threads) threads=$2 ;;
    *) break ;;
    esac
    shift 2
done
dir=${1:?usage: merge.sh DIR}

# A merged folder appears whole or not at all, so a requeued job may find its work done.
if [ -e "$dir/merged/run.toml" ]; then
    echo "$dir/merged is already there" >&2
    exit 0
fi
exec "$cardlab" merge "$dir"/shard-* --out "$dir/merged" --allow-exec ${threads:+--threads "$threads"}
