# Source this from the root of the repository. It makes `cargo` the oldest Rust that Cargo.toml
# allows, without optimisation and with a build folder of its own. The first use installs it.

rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
toolchain=$PWD/target/rust-$rust_version
if [[ ! -e $toolchain/installed ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "micromamba is not on PATH; it is needed to install Rust $rust_version from conda-forge" >&2
        exit 1
    fi
    rm -rf "$toolchain"
    # Its dependencies are a C compiler and libraries, which the system has.
    micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge --no-deps \
        "rust=$rust_version" \
        rust-std-{x86_64,aarch64}-unknown-linux-gnu="$rust_version" \
        rust-std-x86_64-{apple-darwin,pc-windows-msvc}="$rust_version"
    touch "$toolchain/installed"
fi

export PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=$PWD/target/oldest CARGO_PROFILE_DEV_OPT_LEVEL=0
rustc --version | grep -F "rustc $rust_version."
