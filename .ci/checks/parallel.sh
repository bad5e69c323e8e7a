#!/usr/bin/env bash
# The GNU parallel recipe of docs/long-runs.md gives the bytes of a single run, after a failure too.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PARALLEL_HOME=$work/home
experiment=(run -s greedy -s 'any move=random' --rules draw1 --max-moves 30 --seeds 0..20k)

recipe() {
    seq 0 3 | CARDLAB_THREADS=1 parallel --quote scripts/cluster/shard.sh "$work/my run" {}/4 "$@"
}

"$CARDLAB" "${experiment[@]}" --out "$work/whole" >/dev/null

# A file size limit cuts shard 2 short, as a full disk would.
if (ulimit -f 64 && scripts/cluster/shard.sh "$work/my run" 2/4 "${experiment[@]}"); then
    echo "the shard should have run out of room" >&2
    exit 1
fi
grep -q 'complete = false' "$work/my run/shard-2/run.toml"

recipe "${experiment[@]}" >/dev/null
scripts/cluster/merge.sh "$work/my run" >/dev/null
for file in games summary histograms pairs; do
    cmp "$work/whole/$file.csv" "$work/my run/merged/$file.csv"
done

if recipe run -s greedy --seeds 0..10 2>"$work/refusal"; then
    echo "another experiment should not be taken for the finished one" >&2
    exit 1
fi
grep -q 'begun by another command' "$work/refusal"

# The same line twice, with flock failing as on some clusters: the second is refused, and a killed
# shard still resumes.
cat >"$work/no_flock.c" <<'END'
#include <errno.h>
int flock(int file, int operation) { errno = ENOLCK; return -1; }
END
cc -shared -fPIC -o "$work/no_flock.so" "$work/no_flock.c"
endless=(env LD_PRELOAD="$work/no_flock.so" CARDLAB_THREADS=1 scripts/cluster/shard.sh "$work/twice" 0/1
    run -s greedy --seeds 0..1e15 --summary-only)
"${endless[@]}" &
writer=$!
until [[ -e $work/twice/shard-0/run.toml ]]; do kill -0 $writer && sleep 0.1 || exit; done
sleep 1
second=0 third=0
timeout 60 "${endless[@]}" 2>"$work/refusal" || second=$?
kill -KILL $writer
wait $writer || true
timeout --preserve-status 5 "${endless[@]}" >/dev/null || third=$?
[[ "$second $third" == "2 130" ]]
grep -q 'another cardlab is writing' "$work/refusal"
"$CARDLAB" verify "$work/twice/shard-0" --sample 100

# This stands in for ssh: it runs the command here, without the environment, as another host would.
cat >"$work/ssh" <<'END'
#!/bin/sh
shift
[ "$1" != -- ] || shift
exec env -i PATH=/usr/bin:/bin SHELL=/bin/sh HOME="${0%/*}" sh -c "$*"
END
chmod +x "$work/ssh"
seq 0 3 | CARDLAB_THREADS=1 parallel --quote --ssh "$work/ssh" --sshlogin 2/stand-in \
    --workdir "$PWD" --env CARDLAB --env CARDLAB_THREADS \
    scripts/cluster/shard.sh "$work/hosts" {}/4 "${experiment[@]}" >/dev/null
grep -q 'threads = 1' "$work/hosts/shard-3/run.toml"
scripts/cluster/merge.sh "$work/hosts" >/dev/null
cmp "$work/whole/games.csv" "$work/hosts/merged/games.csv"
echo "parallel: the merged shards equal the single run"
