#!/usr/bin/env bash
# Builds and installs the wheel, then runs the package's tests, its type checks and its notebook.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PYTHONDONTWRITEBYTECODE=1

echo "the wheel serves Python 3.10 and later, and brings the command"
pip wheel --quiet --no-deps --no-build-isolation --wheel-dir "$work" .
pip install --quiet --no-deps --force-reinstall "$work"/cardlab-*-cp310-abi3-*.whl
installed=$(python -c 'import sysconfig; print(sysconfig.get_path("scripts"))')/cardlab
cmp <("$installed" run -s greedy --seeds 0..20 --out -) <("$CARDLAB" run -s greedy --seeds 0..20 --out -)

# Compiling it would take minutes, and the wheel was made from the same files.
echo "the source archive holds every source, and its manifests resolve"
maturin sdist --out "$work" >/dev/null 2>&1
tar -xzf "$work"/cardlab-*.tar.gz -C "$work"
sources=$(echo "$work"/cardlab-*/)
for file in $(git ls-files build.rs crates src strategies python/src python/cardlab); do
    cmp "$file" "$sources$file"
done
cargo tree --quiet --manifest-path "${sources}python/Cargo.toml" >/dev/null

echo "tests, types and stubs"
pytest --quiet -p no:cacheprovider
mypy --cache-dir target/mypy python
(cd "$work" && python -m mypy.stubtest cardlab._native)

# These have wheels only up to Python 3.11.
echo "the oldest Gymnasium, NumPy and pandas that the package allows"
oldest=$(grep '^dependencies' pyproject.toml | grep -o '[a-z]*>=[0-9.]*' | sed 's/>=/==/')
pip install --quiet --no-warn-conflicts --only-binary :all: --target "$work/oldest" \
    --requirement <(echo "$oldest")
PYTHONPATH=$work/oldest pytest --quiet -p no:cacheprovider -k 'not test_docs and not test_interrupts'

echo "a game in Python, in under 80 lines"
test "$(wc -l <python/examples/golf.py)" -lt 80
python python/examples/golf.py

echo "the notebook"
cp python/examples/imitate.ipynb "$work"
timeout 900 jupyter execute "$work/imitate.ipynb"
