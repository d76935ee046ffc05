#!/usr/bin/env bash
# Plays the winning replays with the games in a folder: replays.sh BUILD
# Each holds the hash that it was recorded with, and a game complains if it ends on another.
set -euo pipefail
root=$(dirname "$0")/../..

# check REPLAY COMMAND...
check() {
    local complaints
    if ! complaints=$("${@:2}" --headless --replay "$1" 2>&1) || [[ -n $complaints ]]; then
        echo "$1: $complaints" >&2
        exit 1
    fi
}

for replay in "$root"/tests/bunnies/replays/*.replay; do
    check "$replay" "$1/bunnies"
done
check "$root/games/rooms/walkthrough.replay" "$1/rooms"
check "$root/games/foundry/walkthrough.replay" "$1/diorama" run "$root/games/foundry"
echo "Every replay ended as it was recorded."
