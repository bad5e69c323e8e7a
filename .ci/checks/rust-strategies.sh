#!/usr/bin/env bash
# Adds the example strategies in Rust as a user would, in a copy of the tree, and plays them.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The copy reuses the dependencies that are built here. Its own version and program name keep it
# from overwriting this tree's cardlab.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
tar -c --exclude=target Cargo.toml Cargo.lock README.md build.rs benches docs examples python src \
    strategies --ignore-failed-read | tar -x -C "$work"
cd "$work"
sed -i '0,/^version = "\(.*\)"/s//version = "\1-example"/' Cargo.toml
mkdir -p src/bin
mv src/main.rs src/bin/cardlab-with-digger.rs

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
plays_beside_greedy digger cargo run --quiet --bin cardlab-with-digger --

echo "a crate of one's own"
cp Cargo.lock examples/own-crate/
plays_beside_greedy mine:uncovering=8 cargo run --quiet --manifest-path examples/own-crate/Cargo.toml --
