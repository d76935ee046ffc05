#!/bin/sh
# Runs Foundry with no window, and with one of this folder's scripts added to it.
#   with.sh DIORAMA SCRIPT [the options of every game]
set -eu
here=$(dirname "$0")
diorama=$1 script=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$here/../../games/foundry" "$work"
cp "$here"/*.lua "$work/foundry"
cp "$here"/*.tmx "$work/foundry/levels"
echo "require '$script'" >>"$work/foundry/main.lua"
"$diorama" run "$work/foundry" --headless "$@"
