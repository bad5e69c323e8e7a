#!/usr/bin/env bash
# Adds the example strategies in Rust as a user would, in a copy of the tree, and plays them.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The copy reuses the crates that are built here. Its own version and program name keep it from
# overwriting this tree's cardlab.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
tar -c --format=posix --exclude=target Cargo.toml Cargo.lock README.md build.rs benches crates docs \
    examples python src strategies tests/all.rs | tar -x -C "$work"
cd "$work"
sed -i '0,/^version.workspace = true/s//version = "0.0.0-example"/' Cargo.toml
sed -i '/^\[\[bin\]\]/,/^name/s/"cardlab"/"cardlab-with-digger"/' Cargo.toml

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
cargo build --release --workspace --bin cardlab-with-digger 2>&1 | tee built.txt
echo "that compiled no other crate"
test "$(awk '$1 == "Compiling" { print $2 }' built.txt)" = cardlab
plays_beside_greedy digger "$CARGO_TARGET_DIR/release/cardlab-with-digger"

echo "the tutorial's commands run, and the lists and the Rust file have the win rates that it shows"
mkdir -p tutorial/bin
ln -s "$CARGO_TARGET_DIR/release/cardlab-with-digger" tutorial/bin/cardlab
# The long runs are cut short.
sed -n '/^```sh$/,/^```$/{/^```/!p}; /^```bash$/,/^```$/{/^cardlab /p}' docs/tutorial.md |
    sed 's/100k\.\.200k/100k..100020/; s/--seeds 0\.\.100 /--seed 20 /; s/--games 1M/--games 10k/' |
    (cd tutorial && PATH=$PWD/bin:$PATH bash -e >printed.txt)
win_rates() { grep -oE '(deepest|rightmost|shallowest) +[0-9.]+%' "$1" | tr -s ' '; }
win_rates docs/tutorial.md | sed -n 1,3p >shown.txt
test "$(wc -l <shown.txt)" = 3
diff shown.txt <(win_rates tutorial/printed.txt | sed -n 1,3p)
diff shown.txt <(win_rates tutorial/printed.txt | tail -n 3)

echo "a crate of one's own"
cd examples/own-crate
cp ../../Cargo.lock .
sed -n '/^\[profile.dev\]/,/^$/p' ../../Cargo.toml >>Cargo.toml
plays_beside_greedy mine:uncovering=8 cargo run --quiet --
