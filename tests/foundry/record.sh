#!/bin/sh
# Has the expert record games/foundry/walkthrough.replay anew: record.sh DIORAMA
# It can lose, as a good player can, so it may take a few seeds.
set -eu
here=$(dirname "$0")
replay=$(mktemp)
trap 'rm -f "$replay"' EXIT
for seed in 1 2 3 4 5 6 7 8; do
    if "$here/with.sh" "$1" expert --seconds 2000 --seed $seed --record "$replay"; then
        cat "$replay" >"$here/../../games/foundry/walkthrough.replay"
        exit 0
    fi
done
exit 1
