#!/usr/bin/env bash
# Plays Rooms in a real window, kills it, and continues: window.sh ROOMS
set -euo pipefail
work=$(mktemp -d)
pid=
trap '[[ -z $pid ]] || kill -9 "$pid"; rm -rf "$work"' EXIT
export XDG_DATA_HOME=$work SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy
export ASAN_OPTIONS=detect_leaks=0 # the display's libraries keep memory to the end

open() {
    "$1" --json >"$work/out" &
    pid=$!
    window=$(timeout 20 xdotool search --sync --onlyvisible --name '^Rooms$')
    xdotool windowsize --sync "$window" 640 360 windowfocus --sync "$window"
}

# click_until TEXT X Y [X Y]...: clicks on those pixels in turn until the save holds the text.
click_until() {
    local text=$1 points=("${@:2}") i
    for _ in {1..40}; do
        for ((i = 0; i < ${#points[@]}; i += 2)); do
            xdotool mousemove --window "$window" "${points[i]}" "${points[i + 1]}" click 1 sleep 0.7
            grep -qs "$text" "$work/rooms/save.json" && return
        done
    done
    echo "the save never held $text"
    exit 1
}

first_row=(124 215) skip=(583 344) flask=(194 214) telephone=(321 186)

open "$1"
click_until flag.begun "${first_row[@]}"
click_until item.empty_flask "${skip[@]}" "${flask[@]}"
kill -9 "$pid"
wait "$pid" || true

open "$1"
click_until street "${first_row[@]}" "${telephone[@]}" "${telephone[@]}"
kill -TERM "$pid"
wait "$pid"
pid=
grep -q '"state":"play".*"item.empty_flask":1.*"room":"street"' "$work/out"
