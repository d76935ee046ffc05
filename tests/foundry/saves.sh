#!/bin/sh
# Plays the walkthrough in short stretches, each in a new process from the state that the last saved.
# The last fails unless it ends on the hash that was recorded in one go: saves.sh DIORAMA
set -eu
diorama=$1
game=$(dirname "$0")/../../games/foundry
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

play() {
    "$diorama" run "$game" --headless --json --replay "$game/walkthrough.replay" \
        --shot "$work/shot.png" "$@" >"$work/report"
}

seconds=1
play --seconds $seconds --save-state "$work/state"
until grep '"state":"ending"' "$work/report"; do
    seconds=$((seconds + 53))
    [ $seconds -lt 2000 ]
    play --seconds $seconds --load-state "$work/state" --save-state "$work/state"
done
play --load-state "$work/state"
