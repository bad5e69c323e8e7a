#!/usr/bin/env bash
# `cargo install` from a git URL and from the packages each give a cardlab that runs every command
# from an empty folder.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Unoptimised, and on the dependencies that are built already, since only the packaging is checked.
export CARGO_TARGET_DIR=$PWD/target
unoptimised=()
for package in cardlab cardlab-{core,klondike,learn,ponte}; do
    unoptimised+=(--config "profile.dev.package.$package.opt-level=0")
done
install() { cargo "${unoptimised[@]}" install --debug --quiet --locked "$@"; }

install --git "file://$PWD" --root "$work/git" cardlab

rm -f "$CARGO_TARGET_DIR"/package/*.crate
cargo package --quiet --locked --no-verify --allow-dirty
# The unpacked packages stand in for a registry.
mkdir "$work/.cargo"
echo '[patch.crates-io]' >"$work/.cargo/config.toml"
for archive in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -xzf "$archive" -C "$work"
    folder=$(basename "$archive" .crate)
    [[ $folder == cardlab-[0-9]* ]] ||
        echo "${folder%-*}.path = \"$folder\"" >>"$work/.cargo/config.toml"
done
(cd "$work"/cardlab-[0-9]*/ && cargo update --quiet --workspace && install --path . --root "$work/package")

for source in git package; do (
    mkdir "$work/$source/empty"
    cd "$work/$source/empty"
    PATH=$work/$source/bin:$PATH
    cardlab strategies
    cardlab completions bash
    cardlab deal --seed 7 >deck.txt
    cardlab replay --deck deck.txt -s best
    for shard in 0 1; do
        cardlab run -s greedy -s fast --seeds 0..100 --shard $shard/2 --out $shard
    done
    cardlab merge 0 1 --out run
    cardlab resume run --seeds 0..200
    cardlab verify run
    cardlab diff run
    cardlab compare run 0
    printf 'command = "solve"\nseeds = "0..20"\nout = "solved"\n' >study.toml
    cardlab study study.toml
    cardlab report run solved
    cardlab tune -s heuristic --generations 2 --deals 20
    cardlab train --games 20 --test-deals 5 --out trained
    cardlab run -s learned:weights=trained/weights.bin --seed 7
    cardlab ponte generate --seeds 0..9 --out tricks
    cardlab ponte score tricks
    cardlab ponte compare tricks
    cardlab ponte odds
    cardlab ponte run --seed 0
    cardlab ponte replay --seed 0 --seats search,cheap,counter,random
    # `script` lends it a terminal.
    printf q | TERM=xterm timeout 60 script --quiet --return --command 'cardlab play --seed 7' /dev/null
) >/dev/null; done
echo "both installations run every command"
