#!/usr/bin/env bash
# Installs the wheel outside the checkout and tests it there: run.sh BUILD [PYTHON...]
# The system's Python is always tried. The environments are tested with each that has Gymnasium.
set -euo pipefail

tests=$(cd "$(dirname "$0")" && pwd -P)
build=$(cd "$1" && pwd -P)
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$tests"/*.py "$work"
cd "$work"

for python in /usr/bin/python3 "$@"; do
    rm -rf packages
    "$python" -m pip install --quiet --no-index --no-deps --target packages "$build"/wheel/*.whl
    [[ $python == /usr/bin/python3 ]] || "$python" -c 'import gymnasium'
    PYTHONPATH=$work/packages CHECKOUT=$tests/../.. CLI=$build/diorama \
        "$python" -B -W error::UserWarning -m unittest
done
