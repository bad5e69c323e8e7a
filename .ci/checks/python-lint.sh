#!/usr/bin/env bash
# ruff and mypy.
set -euo pipefail

ruff check --no-cache .
ruff format --no-cache --check .
# The package in python/ is type-checked once it is installed, by python-package.sh.
for folder in $(git ls-files '*.py' ':!python' | xargs -n 1 dirname | sort -u); do
    mypy --cache-dir target/mypy "$folder"/*.py
done
