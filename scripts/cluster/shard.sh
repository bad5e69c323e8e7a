#!/bin/sh
# Plays one shard of an experiment into DIR/shard-I, or resumes it if it was begun.
#
#   shard.sh [OPTION...] DIR I/N COMMAND...    shard I of N
#   shard.sh [OPTION...] DIR N COMMAND...      in a Slurm job array, whose task number is I
#
# COMMAND is what follows `cardlab`, without --out and --shard. The options:
#
#   --cardlab PATH    the binary (default: $CARDLAB, or cardlab)
#   --threads N       default: $CARDLAB_THREADS, or the CPUs of the Slurm task, or every core
#   --first I         the shard of the array's task 0 (default: 0)
set -eu

cardlab=${CARDLAB:-cardlab}
threads=${CARDLAB_THREADS:-${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-}}}
first=0
while [ $# -ge 2 ]; do
    case $1 in
    --cardlab) cardlab=$2 ;;
    --threads) threads=$2 ;;
    --first) first=$2 ;;
    *) break ;;
    esac
    shift 2
done

if [ $# -lt 3 ]; then
    echo "usage: shard.sh DIR I/N COMMAND...   such as: shard.sh runs/big 0/8 run --seeds 0..1G" >&2
    exit 2
fi
dir=$1 shard=$2
shift 2
case $shard in
*/*) ;;
*) shard=$((first + ${SLURM_ARRAY_TASK_ID:?outside a job array, write the shard as I/N}))/$shard ;;
esac
folder=$dir/shard-${shard%/*}
record=$dir/commands/${shard%/*}
command=$(printf '%s\n' "$shard" "$@")

if [ -e "$folder/run.toml" ]; then
    if [ "$(cat "$record")" != "$command" ]; then
        echo "error: $folder was begun by another command (see $record); choose a new folder" >&2
        exit 2
    fi
    case " $* " in
    *" --strict "*) set -- --strict ;;
    *) set -- ;;
    esac
    # The programs that the folder names are those of the command, which was just compared.
    set -- resume "$folder" --allow-exec "$@"
else
    mkdir -p "$dir/commands"
    printf '%s\n' "$command" >"$record"
    set -- "$@" --shard "$shard" --out "$folder"
fi

# With exec, the scheduler's SIGTERM reaches cardlab itself.
exec "$cardlab" "$@" ${threads:+--threads "$threads"}
