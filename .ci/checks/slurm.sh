#!/usr/bin/env bash
# Runs scripts/cluster/submit.sh on a one-node Slurm, requeues a task in mid-run, and compares the
# merged folder with a single run. Then again with several arrays and no environment. Needs root.
# The daemons listen on 127.0.0.1 only.
set -euo pipefail

# Slurm binds to the address of the host's name. In namespaces of its own that is 127.0.0.1, and
# its ports are free.
if [[ ${1:-} != --isolated ]]; then
    exec unshare --net --uts "$0" --isolated
fi
hostname localhost
ip link set lo up
# With no address but 127.0.0.1, the resolver takes IPv4 for unavailable and Slurm finds no host.
ip address add 127.0.0.2/8 dev lo

work=$(mktemp -d)
daemons=()
clean_up() {
    local status=$?
    if [[ $status -ne 0 ]]; then
        tail -n 20 "$work"/*.log "$work"/*/logs/* >&2 || true
        timeout 10 scancel --user=root || true
        sleep 3
    fi
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
    exit "$status"
}
trap clean_up EXIT

wait_until() {
    local deadline=$((SECONDS + 180))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "gave up waiting for: $*" >&2 && exit 1; }
        sleep 0.05
    done
}

export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=cardlab
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MaxArraySize=2
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES
END
mkdir "$work/state" "$work/spool"
chmod 755 "$work"

mungekey --create --keyfile="$work/munge.key"
munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" 2>"$work/munged.log" &
daemons+=($!)
wait_until test -S "$work/munge.socket"
slurmctld -D >"$work/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D >"$work/slurmd.log" 2>&1 &
daemons+=($!)

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
job_is() { sleep 0.3 && [[ $(scontrol show job "$1") =~ JobState=($2) ]]; }
wait_until node_is_idle
addresses=$(ss --no-header --listening --tcp --numeric | awk '{ sub(/:[0-9]+$/, "", $4); print $4 }')
[[ $(sort -u <<<"$addresses") == 127.0.0.1 ]]

# This player stalls in mid-run while the gate is there, so the requeue always finds it unfinished.
touch "$work/gate"
cat >"$work/player.py" <<END
import itertools, os, time
from cardlab_strategy import play_klondike

turns = itertools.count()

def choose(turn, game):
    while next(turns) > 5000 and os.path.exists("$work/gate"):
        time.sleep(0.1)
    return game.random.choice(turn["moves"])

play_klondike(choose)
END
cp examples/python/cardlab_strategy.py "$work"
experiment=(run -s greedy -s "exec:timeout=600 python3 $work/player.py" --seeds 0..600 --strict)
jobs=$(scripts/cluster/submit.sh "$work/run" 2 --cpus-per-task=1 -- "${experiment[@]}")
read -r array merge <<<"$jobs"

has_rows() { [[ $(head -n 9 "$work/run/shard-0/games.csv" 2>/dev/null | wc -l) -eq 9 ]]; }
wait_until has_rows
scontrol requeue "${array}_0"
wait_until job_is "${array}_0" PENDING
grep -q 'complete = false' "$work/run/shard-0/run.toml"
job_is "$merge" PENDING
rm "$work/gate"
# Slurm would hold a requeued job back for two minutes, and refuses one that starts again within the
# second of its requeue.
scontrol update JobId="${array}_0" StartTime=now+3

wait_until job_is "$merge" 'COMPLETED|FAILED|CANCELLED'
job_is "$merge" COMPLETED
grep -q 'interrupted after' "$work/run/logs/shard-0.log"

"$CARDLAB" "${experiment[@]}" --out "$work/whole" >/dev/null
for file in games summary histograms pairs; do
    cmp "$work/whole/$file.csv" "$work/run/merged/$file.csv"
done

experiment=(run -s greedy --seeds 0..600)
jobs=$(scripts/cluster/submit.sh "$work/many" 5 --array=0-4%1 --export=NONE -- "${experiment[@]}")
read -r _ _ _ merge <<<"$jobs"
wait_until job_is "$merge" 'COMPLETED|FAILED|CANCELLED'
job_is "$merge" COMPLETED
[[ $(scontrol show job "$merge") != *ArrayTaskId* ]]
# Without --cpus-per-task, a task gets one of the node's CPUs.
grep -qx 'threads = 1' "$work/many/shard-0/run.toml"
"$CARDLAB" "${experiment[@]}" --out - | cmp - "$work/many/merged/games.csv"
echo "slurm: the requeued task resumed, and the merged shards equal the single run"
