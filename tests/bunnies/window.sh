#!/usr/bin/env bash
# Plays in a real window, from the title into a round and pauses it: window.sh BUNNIES
set -euo pipefail
game=$1
work=$(mktemp -d)
pid=
trap '[[ -z $pid ]] || kill -9 "$pid"; rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/home SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy
export ASAN_OPTIONS=detect_leaks=0 # the display's libraries keep memory to the end

"$game" --record run --json >played &
pid=$!
window=$(timeout 20 xdotool search --sync --onlyvisible --name '^Bunnies$')
xdotool windowfocus --sync "$window" sleep 1 key Return sleep 1 key Return # past the briefing
xdotool sleep 1 keydown w keydown space sleep 1 keyup w keyup space key Tab sleep 0.5
xdotool key Escape sleep 0.3
kill -TERM "$pid"
wait "$pid"
pid=

cat played
grep -q '"state":"play".*"pause"' played
grep -q '"throws":[1-9]' played
"$game" --headless --replay run --json | cmp - played
