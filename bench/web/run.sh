#!/usr/bin/env bash
# Builds the pages in $BUILD/web, and measures them. With $AGAINST, that commit's engine, which
# against.sh has put in $BUILD/against, also gets today's page of frames. Both show its levels.
set -euo pipefail
cd "$(dirname "$0")/../.."

export LEVELS=$PWD/levels
{
    scripts/setup.sh browser
    if [[ $AGAINST ]]; then
        theirs=$BUILD/against/source
        LEVELS=$theirs/levels
        cp -pr bench "$theirs"
        "$theirs/cross/build.sh" web "$theirs" "$BUILD/against/web" -DDIORAMA_BENCH=ON
    fi
    cross/build.sh web . "$BUILD/web" -DDIORAMA_BENCH=ON "-DDIORAMA_BENCH_LEVELS=$LEVELS" \
        "-DDIORAMA_RUNTIMES=$BUILD/runtimes"
} >&2
PYTHONPATH=tests/ports /usr/bin/python3 -B bench/web/measure.py
