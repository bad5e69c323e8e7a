#!/usr/bin/env bash
# Trains the weights of `learned` and `reflex` into $OUT/runs/weights, and fails unless they are
# the built-in ones, byte for byte. With --quick it only shows that training works.
#
#   TRAIN  the built `train` example (default: a fresh release build)
source "$(dirname "$0")/common.sh"

folder=$work/weights
mkdir -p "$folder" "$out/training"

trainer() {
    if [[ -n ${TRAIN:-} ]]; then "$TRAIN" "$@"; else cargo run --quiet --release --example train -- "$@"; fi
}

# train NAME BUILT_IN_FILE GAMES ARGUMENT...
train() {
    local name=$1 built_in=strategies/klondike/$2 games=$(($3 / divisor))
    shift 3
    rm -f "$folder/$name.bin"
    trainer "$@" --games $games --out "$folder/$name.bin" >"$out/training/$name.csv"
    [[ $divisor -gt 1 ]] || cmp "$folder/$name.bin" "$built_in"
}

train paciencia learned/weights/paciencia.bin 2000000 value --rules paciencia
train draw3 learned/weights/draw3.bin 800000 value --rules draw3 --doubt 0.01
train draw1 learned/weights/draw1.bin 400000 value --rules draw1 --doubt 0.01
train vegas1 learned/weights/vegas1.bin 800000 value --rules vegas1
train vegas3 learned/weights/vegas3.bin 2400000 value --rules vegas3
train reflex reflex/paciencia.bin 1000000 policy --teacher "$folder/paciencia.bin"
