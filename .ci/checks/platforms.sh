#!/usr/bin/env bash
# With the oldest Rust: the library and the command compile for Windows and macOS, and the golden
# tests pass on 64-bit Arm, under emulation. .ci/tools.sh installs the emulator and the linker.
set -euo pipefail
source .ci/oldest-rust.sh

for target in x86_64-pc-windows-msvc x86_64-apple-darwin; do
    echo "compiling for $target"
    cargo check --quiet --locked --target $target
done

log=$(mktemp)
trap 'rm -f "$log"' EXIT
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export INSTA_WORKSPACE_ROOT=$PWD INSTA_UPDATE=no

# The library is optimised as in a release, where vector instructions could change an answer.
optimised=()
for package in cardlab rand_chacha ppv-lite86; do
    for setting in opt-level=3 debug-assertions=false overflow-checks=false; do
        optimised+=(--config "profile.dev.package.$package.$setting")
    done
done

# on_arm TEST FILTER [OPTION...]: runs the tests of tests/TEST whose names contain FILTER.
on_arm() {
    echo "on Arm: $1, $2"
    # Optimising the test's own code would take longer than running it.
    program=$(cargo "${optimised[@]}" rustc --quiet --locked --no-default-features --test "$1" \
        --target aarch64-unknown-linux-gnu --message-format json-render-diagnostics -- -C opt-level=0 |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$program" "${@:2}" | tee "$log"
    # A filter that matches no test would pass too.
    grep --quiet 'ok\. [1-9][0-9]* passed' "$log"
}

on_arm klondike frozen
# The million games would take minutes.
on_arm klondike known_answers --skip a_million
on_arm ponte frozen
on_arm learned frozen
