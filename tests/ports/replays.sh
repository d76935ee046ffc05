#!/usr/bin/env bash
# Plays the winning replays with the games in a folder: replays.sh BUILD
# Each holds the hash that it was recorded with, and a game complains if it ends on another.
set -euo pipefail
root=$(dirname "$0")/../..

check() {
    local complaints
    if ! complaints=$("$1" --headless --replay "$2" 2>&1) || [[ -n $complaints ]]; then
        echo "$2: $complaints" >&2
        exit 1
    fi
}

for replay in "$root"/tests/bunnies/replays/*.replay; do
    check "$1/bunnies" "$replay"
done
check "$1/rooms" "$root/games/rooms/walkthrough.replay"
echo "Every replay ended as it was recorded."
