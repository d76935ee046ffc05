#!/usr/bin/env bash
# Drives real windows on an X display of its own: window.sh ECHO_GAME DIORAMA LEVEL
set -euo pipefail
game=$1 diorama=$2 level=$3
work=$(mktemp -d)
pid=
trap '[[ -z $pid ]] || kill -9 "$pid"; rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/home SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy
export ASAN_OPTIONS=detect_leaks=0 # the display's libraries keep memory to the end

# Waits for a line of the game's output.
await() {
    for _ in {1..400}; do
        grep -qE -- "$1" out && return
        sleep 0.05
    done
    echo "never saw '$1' in: $(<out)"
    exit 1
}

# open TITLE COMMAND...
open() {
    "${@:2}" >out 2>&1 &
    pid=$!
    window=$(timeout 20 xdotool search --sync --onlyvisible --name "$1")
    xdotool windowfocus --sync "$window"
}

finish() {
    wait "$pid"
    pid=
}

w_key=25 # by position
setxkbmap fr
open '^echo$' "$game" --record run --json --device
xdotool keydown $w_key
await '^forward on Z$'

# Focus is lost with the key still down.
xdotool windowfocus "$(xdotool search --maxdepth 0 --name '')"
await '^stop$'
xdotool keyup $w_key windowfocus --sync "$window" sleep 0.3 key BackSpace eacute
await '^text z*é$'

xdotool mousemove --window "$window" 101 51 click 1
await '^click 50 25 in$'
# The picture fills the width, with bars of 44 pixels above and below.
xdotool windowsize --sync "$window" 1 1 sleep 0.1 windowsize --sync "$window" 500 400
await '^device 3.1 keyboard quit$'
xdotool mousemove --window "$window" 1 354 click 1
await '^click 0 99 in$'
xdotool mousemove --window "$window" 498 42 click 1
await '^click 159 -1 out$'
xdotool key 84 # by position
await '^save by Keypad 5$'

xdotool key Tab
await '^looking 1$'
xdotool sleep 0.2 mousemove_relative 30 0 sleep 0.1 mousemove_relative 30 0
await '^turned right$'
xdotool key End
finish
"$game" --headless --replay run --json | tail -1 | cmp - <(tail -1 out)

# A setting is remembered, and a damaged file of them is left alone. Naming a driver takes the path
# that machines with a GPU do.
SDL_RENDER_DRIVER=software open '^echo$' "$game"
xdotool key F11 End
finish
"$game" --seconds 0 --json >out
await '"fullscreen":1'
echo broken >home/echo/settings.json
"$game" --seconds 0 --json >out 2>&1
await 'left as it is'
[[ $(<home/echo/settings.json) == broken ]]

# With a sound card or without, finding out prints nothing.
(unset SDL_AUDIODRIVER && "$game" --seconds 0) 2>out
[[ $(<out) != *"cannot find card"* ]]

open Diorama "$diorama" play "$level" --size 320x180 --json
xdotool keydown $w_key sleep 0.5 keyup $w_key key Tab sleep 0.5
kill -TERM "$pid"
finish
await '"view":"room"'
await '"walked":(0\.[1-9]|[1-9])'
