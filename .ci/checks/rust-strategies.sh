#!/usr/bin/env bash
# Adds the example strategies in Rust as a user would, in a copy of the tree, and plays them. Then
# does the same with those of the first release, which must still compile.
set -euo pipefail

RELEASE=889cd0f

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The copy reuses the dependencies that are built here. Its own version and program name keep it
# from overwriting this tree's cardlab.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
tar -c --exclude=target Cargo.toml Cargo.lock README.md build.rs benches docs examples python src \
    strategies --ignore-failed-read | tar -x -C "$work"
mkdir "$work/released"
git archive $RELEASE strategies examples/own-crate | tar -x -C "$work/released"
cd "$work"
sed -i '0,/^version = "\(.*\)"/s//version = "\1-example"/' Cargo.toml
sed -i '/^\[\[bin\]\]/,/^name/s/"cardlab"/"cardlab-with-digger"/' Cargo.toml

# The games are few, and optimising would take longer than playing them.
run() { cargo --config profile.dev.package.cardlab.opt-level=0 run --quiet "$@"; }

# Checks that the strategy plays every game soundly, and not just as greedy does.
plays_beside_greedy() {
    local strategy=$1
    shift
    "$@" run -s greedy -s "$strategy" --rules draw3 --seeds 0..500 --strict --out - >games.csv
    test "$(grep -c ",$strategy," games.csv)" = 500
    test "$(cut -d, -f1,8 games.csv | sort -u | wc -l)" -gt 501
}

echo "a file in strategies/ and one line"
cp examples/strategy-file/digger.rs strategies/klondike/
sed -i 's/^    greedy,$/&\n    digger,/' strategies/klondike/mod.rs
plays_beside_greedy digger run --bin cardlab-with-digger --

echo "the tutorial's commands run, and its first sweep has the win rates that it shows"
mkdir -p tutorial/bin
ln -s "$CARGO_TARGET_DIR/debug/cardlab-with-digger" tutorial/bin/cardlab
# The later runs are cut short.
grep '^cardlab ' docs/tutorial.md | sed 's/100k\.\.200k/100k..100020/; s/--seeds 0\.\.100 /--seed 20 /' |
    (cd tutorial && PATH=$PWD/bin:$PATH bash -e >printed.txt)
win_rates() { grep -oE 'pile=[a-z]+ +[0-9.]+%' "$1" | tr -s ' ' | sed -n 1,3p; }
test "$(win_rates docs/tutorial.md | wc -l)" = 3
diff <(win_rates docs/tutorial.md) <(win_rates tutorial/printed.txt)

echo "a crate of one's own"
cd examples/own-crate
cp ../../Cargo.lock .
sed -n '/^\[profile.dev/,/^$/p' ../../Cargo.toml >>Cargo.toml
plays_beside_greedy mine:uncovering=8 run --bin my-lab --

echo "the example crate and the strategies of $RELEASE"
mkdir src/bin
cp "$work/released/examples/own-crate/src/main.rs" src/bin/released-example.rs
plays_beside_greedy mine:uncovering=8 run --bin released-example --
cat >src/bin/released-strategies.rs <<END
#[path = "$work/released/strategies/mod.rs"]
mod strategies;

fn main() -> std::process::ExitCode {
    cardlab::cli::main(strategies::register(cardlab::Registry::default()))
}
END
for game in "run -s greedy -s heuristic -s learned:nodes=3 --rules draw3" "ponte run -s cheap -s counter"; do
    read -ra words <<<"$game --seeds 0..5 --out -"
    run --bin released-strategies -- "${words[@]}" | cmp - <("$CARDLAB" "${words[@]}")
done
