# What the scripts in this folder share. Each takes --quick, which plays a thousandth of the deals.
#
#   CARDLAB  the binary (default: a fresh release build)
#   OUT      where results are published (default: results, or results/runs/quick with --quick)
#
# Whole run folders stay under $OUT/runs, so a script that is started again resumes.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

case ${1:-} in
"") divisor=1 out=${OUT:-results} ;;
--quick) divisor=1000 out=${OUT:-results/runs/quick} ;;
*) echo "usage: $0 [--quick]" >&2 && exit 2 ;;
esac
work=$out/runs

cardlab() {
    if [[ -n ${CARDLAB:-} ]]; then "$CARDLAB" "$@"; else cargo run --quiet --release -- "$@"; fi
}

# The seeds of a run of $1 deals.
seeds() { echo "0..$(($1 / divisor > 2 ? $1 / divisor : 2))"; }

# play NAME COMMAND...: makes or finishes the run $work/NAME, with / in NAME read as -.
play() {
    local folder=$work/${1//\//-}
    shift
    if [[ -e $folder/run.toml ]]; then
        cardlab resume "$folder" --strict
    else
        cardlab "$@" --strict --out "$folder"
    fi
}

# publish NAME [PLOT...]: copies a run's small files, and some plots of its report, to $out/NAME.
# Times are left out, since these runs may share the machine. times.sh publishes them.
publish() {
    local folder=$work/${1//\//-} target=$out/$1 file plot
    shift
    mkdir -p "$target"
    for file in run.toml checkpoint.json summary.csv histograms.csv pairs.csv; do
        [[ ! -e $folder/$file ]] || cp "$folder/$file" "$target"
    done
    [[ $# -eq 0 ]] || cardlab report "$folder"
    for plot in "$@"; do
        cp "$folder/report/$plot.svg" "$target"
    done
}
