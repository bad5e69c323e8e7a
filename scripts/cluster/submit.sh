#!/usr/bin/env bash
# Submits an experiment to Slurm: job arrays of shards, and a job that merges them afterwards.
# Prints the job numbers, the merge's last. Submitting the same line again finishes what is
# unfinished.
#
# Options before `--` go to sbatch. `--array=%10` applies to the shards only, and runs at most ten
# at a time. More shards than MaxArraySize, which is 1001 unless the cluster sets it, are submitted
# as several arrays. The log of shard 1003 is then logs/shard-1001+2.log, and with a limit such as
# %10 each array waits for the one before it.
#
# These variables reach the jobs with --export=NONE too:
#
#   CARDLAB           the program's path, if it is not on PATH
#   CARDLAB_THREADS   a task's threads; by default one for each CPU that Slurm gave it
set -euo pipefail

usage() {
    cat >&2 <<'END'
usage: submit.sh DIR SHARDS [SBATCH_OPTION...] -- COMMAND...
  e.g. submit.sh runs/big 100 --cpus-per-task=8 --time=2:00:00 -- run -s best --seeds 0..100M
END
    exit 2
}

refuse() {
    echo "error: $*" >&2
    exit 2
}

[[ $# -ge 4 && $2 =~ ^[1-9][0-9]*$ ]] || usage
dir=$1 shards=$2
shift 2

# The array option is kept apart, since it would turn the merge into an array too.
array=${SBATCH_ARRAY_INX:-}
unset SBATCH_ARRAY_INX
options=()
while [[ $# -gt 0 && $1 != -- ]]; do
    case $1 in
    -a | --ar | --arr | --arra | --array)
        [[ $# -ge 2 ]] || usage
        array=$2
        shift
        ;;
    --ar=* | --arr=* | --arra=* | --array=*) array=${1#*=} ;;
    -a?*) array=${1#-a} ;;
    *) options+=("$1") ;;
    esac
    shift
done
[[ $# -ge 2 ]] || usage
shift
tasks=${array%%\%*}
throttle=${array#"$tasks"}
[[ $tasks != "0-$((shards - 1))" ]] || tasks=

cardlab=$(command -v "${CARDLAB:-cardlab}") ||
    refuse "cannot find cardlab; put it on PATH, or set CARDLAB to its path"
[[ $cardlab == /* ]] || cardlab=$PWD/$cardlab
# As arguments, since a job may get no environment (--export=NONE).
settings=(--cardlab "$cardlab" ${CARDLAB_THREADS:+--threads "$CARDLAB_THREADS"})

config=$(scontrol show config 2>/dev/null) || true
size=1001
if [[ $config =~ MaxArraySize\ *=\ *([0-9]+) ]]; then size=${BASH_REMATCH[1]}; fi
if [[ $config =~ max_array_tasks=([0-9]+) ]] && ((BASH_REMATCH[1] < size)); then
    size=${BASH_REMATCH[1]}
fi
((size > 0)) || refuse "this cluster allows no job arrays; run shard.sh in a job for each shard"
[[ -z $tasks ]] || ((shards <= size)) ||
    refuse "$shards shards need several arrays (MaxArraySize is $size), so --array takes only a limit, such as --array=%10"

scripts=$(dirname "$0")
mkdir -p "$dir/logs"
# Slurm reads % in a log's path as the start of a pattern.
logs=${dir//%/%%}/logs

submit() {
    local job
    job=$(sbatch --parsable --requeue --open-mode=append "$@") || exit
    echo "${job%%;*}"
}

# A limit on running tasks holds for one array, so with a limit each waits for the one before.
arrays=() previous=
for ((first = 0; first < shards; first += size)); do
    count=$((shards - first < size ? shards - first : size))
    offset=
    ((first == 0)) || offset=$first+
    job=$(submit --job-name=cardlab --output="$logs/shard-$offset%a.log" \
        ${options[@]+"${options[@]}"} --array="${tasks:-0-$((count - 1))}$throttle" \
        ${previous:+--dependency="afterany:$previous"} \
        "$scripts/shard.sh" "${settings[@]}" --first "$first" "$dir" "$shards" "$@") ||
        refuse "sbatch failed${arrays[*]+; cancel the arrays ${arrays[*]} before you submit again}"
    arrays+=("$job")
    previous=${throttle:+$job}
done
all=$(IFS=: && echo "${arrays[*]}")
merge=$(submit --job-name=cardlab-merge --output="$logs/merge.log" ${options[@]+"${options[@]}"} \
    --dependency="afterok:$all" --kill-on-invalid-dep=yes "$scripts/merge.sh" "${settings[@]}" "$dir")
echo "${arrays[*]} $merge"
