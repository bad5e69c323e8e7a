#!/usr/bin/env bash
# Installs the system packages that the checks need. This comes before any check, since apt may
# replace a compiler or library that is in use.
set -euo pipefail

if ! cargo fmt --version || ! cargo clippy --version; then
    rustup component add rustfmt clippy
fi

packages=(parallel slurmctld slurmd slurm-client munge iproute2
    qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
python3 -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)
installed=$(dpkg-query --show --showformat '${db:Status-Status}\n' "${packages[@]}" 2>/dev/null |
    grep -cx installed || true)
if [[ $installed != "${#packages[@]}" ]]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-upgrade \
        "${packages[@]}"
fi

cargo fetch --locked
