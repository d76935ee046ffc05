#!/bin/sh
# Plays the walkthrough in short stretches, each in a new process from the state that the last saved.
# It must end as it does in one go, which the replay's own hash checks too: saves.sh DIORAMA
set -eu
game=$(dirname "$0")/../../games/foundry
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

play() {
    "$diorama" run "$game" --headless --json --replay "$game/walkthrough.replay" "$@"
}

diorama=$1
whole=$(play)
echo "$whole" | grep '"state":"ending"'
seconds=1
part=$(play --seconds $seconds --save-state "$work/state")
while [ "$part" != "$whole" ]; do
    seconds=$((seconds + 29))
    [ $seconds -lt 2000 ]
    part=$(play --seconds $seconds --load-state "$work/state" --save-state "$work/state")
done
