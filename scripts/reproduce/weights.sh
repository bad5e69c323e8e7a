#!/usr/bin/env bash
# Trains the networks that `fast` and `best` play, and fails unless they are the built-in ones, byte
# for byte. With --quick it only shows that training works.
#
# All descend from the first five networks. This script made those, and `reflex`, at 889cd0f.
source "$(dirname "$0")/common.sh"

# stage NAME GAMES FLAG...
stage() {
    local name=$1 games=$(($2 / divisor)) folder=$work/training-$1
    shift 2
    if [[ -e $folder/run.toml ]]; then
        cardlab resume "$folder"
    else
        cardlab train "$@" --games $games --test-deals $((games / 10)) --out "$folder"
    fi
}

# The last stage of a built-in network.
train() {
    stage "$@"
    [[ $divisor -gt 1 ]] || cmp "$work/training-$1/weights.bin" "crates/learn/weights/$1.bin"
}

train draw3-v2 400000 --rules draw3 --sight stock --from draw3 --rate 0.002
stage widened 300000 --rules draw3 --sight stock --from draw3-v2 --width 128 --offset 400000 --rate 0.0012
train draw3-wide 260000 --rules draw3 --sight stock --from "$work/training-widened/weights.bin" \
    --offset 700000 --rate 0.0006
train draw3-wide-v2 2000000 --rules draw3 --sight stock --from draw3-wide --offset 960000 --rate 0.0006
train draw1-v2 40000 --rules draw1 --sight stock --from draw1 --rate 0.0015
train draw1-passes3 30000 --rules draw1 --passes 3 --from vegas3 --rate 0.002
train paciencia-v2 700000 --from paciencia --rate 0.0005
stage paciencia-128 3000000 --from paciencia-v2 --width 128 --offset 700000 --rate 0.0006
train paciencia-wide 2200000 --from "$work/training-paciencia-128/weights.bin" --width 192 \
    --offset 3700000 --rate 0.0004
train paciencia-stock 180000 --sight stock --from paciencia --rate 0.002
train vegas1-cards 250000 --rules vegas1 --objective foundation --from vegas1 --rate 0.0004
train vegas3-cards 200000 --rules vegas3 --objective foundation --from vegas3 --rate 0.0008
train general 140000 --rules draw3,paciencia --draw 1,2,3,4,5,6,7 --passes 2,3 --sight table,stock \
    --objective foundation --from vegas1-cards --rate 0.001
