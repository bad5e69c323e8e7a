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
for package in cardlab cardlab-{core,klondike,learn,ponte} rand_chacha; do
    for setting in opt-level=3 debug-assertions=false overflow-checks=false; do
        optimised+=(--config "profile.dev.package.$package.$setting")
    done
done

echo "the golden tests on Arm"
# Optimising the tests' own code would take longer than running it.
program=$(cargo "${optimised[@]}" rustc --quiet --locked --package cardlab --no-default-features \
    --test all --target aarch64-unknown-linux-gnu --message-format json-render-diagnostics \
    -- -C opt-level=0 | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')
# The million games would take minutes.
qemu-aarch64 -L /usr/aarch64-linux-gnu "$program" frozen known_answers --skip a_million | tee "$log"
# A filter that matches no test would pass too.
for tests in klondike::frozen klondike::known_answers ponte::frozen learned::; do
    grep --quiet "^test $tests.* ok$" "$log"
done
