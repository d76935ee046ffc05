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
    "$python" -m venv --clear --system-site-packages venv
    venv/bin/python -m pip install --quiet --no-index "$build"/wheel/*.whl
    [[ $python == /usr/bin/python3 ]] || venv/bin/python -c 'import gymnasium'
    CHECKOUT=$tests/../.. CLI=$build/diorama venv/bin/python -B -W error::UserWarning -m unittest
done
