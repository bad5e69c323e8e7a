#!/usr/bin/env bash
# rustfmt, clippy and the API docs.
set -euo pipefail

cargo fmt --all --check
# A macro declares the strategies' modules, so `cargo fmt` does not find them. Nor does it find the
# examples that are not targets of this crate.
git ls-files -z 'strategies/*.rs' 'examples/*.rs' | xargs -0 rustfmt --check --edition 2024

cargo clippy --locked --workspace --all-targets -- --deny warnings
cargo clippy --locked --package cardlab --no-default-features -- --deny warnings
RUSTDOCFLAGS="--deny warnings" cargo doc --locked --no-deps
