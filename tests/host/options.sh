#!/usr/bin/env bash
# The command line that every game has, with no display: options.sh ECHO_GAME
set -euo pipefail
game=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
export XDG_DATA_HOME=$work/home XDG_RUNTIME_DIR=$work

# expect STATUS PATTERN ARGUMENT...
expect() {
    local wanted=$1 pattern=$2 status=0
    shift 2
    "$game" "$@" >out 2>&1 || status=$?
    if ((status != wanted)) || ! grep -qE -- "$pattern" out; then
        echo "$*: wanted status $wanted and '$pattern', but got $status and: $(<out)"
        exit 1
    fi
}

expect 0 '^\{"state":"echo","seconds":2.5,"hash":"[0-9a-f]{16}",.*"level":3' \
    --headless --seconds 2.5 --seed 7 --level=3 --json --record run --shot a.png --sound a.wav
mv out recorded
expect 0 . --headless --replay run --json
cmp out recorded
[[ -s a.png && $(wc -c <a.wav) -gt 480000 && ! -e home ]]

expect 0 '--level N +a number' --help
expect 2 "unknown option '--fast'" --fast
expect 2 'from 1 to 3' --level 4
expect 2 'needs a value' --seed
expect 2 'needs a value' --record --json --headless --seconds 1
expect 2 '--seed takes' --seed -1
expect 2 '--seconds takes' --seconds nan
expect 2 'never end' --headless
expect 2 'cannot go together' --record a --replay b
expect 1 'a.png: not a replay' --headless --replay a.png
expect 1 'none/run: ' --headless --seconds 1 --record none/run
expect 1 'window'

# Data is looked for beside the program, then where it is installed, then in the source.
mkdir bin
cp "$game" bin/game
game=$work/bin/game
expect 0 '^source/file' --headless --seconds 0 --where
mkdir -p share/echo
expect 0 'bin/../share/echo/file' --headless --seconds 0 --where
mkdir -p bin/data/echo
expect 0 'bin/data/echo/file' --headless --seconds 0 --where
