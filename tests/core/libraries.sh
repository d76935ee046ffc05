#!/usr/bin/env bash
# A program that only draws frames runs on libdiorama-core, which is whole by itself and loads no
# library for windows, sound or installed fonts: libraries.sh PROGRAM SHARED STATIC
set -euo pipefail
export LC_ALL=C
program=$1 shared=$2 static=$3

fail() {
    echo "libraries.sh: $1" >&2
    exit 1
}

"$program" core.png
[[ -s core.png ]] || fail "no frame was saved"

loaded=$(ldd "$program")
[[ $loaded == *libdiorama-core.so* ]] || fail "the program does not use $shared"
if grep -iE 'libdiorama\.so|SDL|fontconfig|X11|wayland|asound|pulse|ogg|vorbis|FLAC|mpg123|xmp' <<<"$loaded"; then
    fail "those are loaded"
fi
(($(wc -l <<<"$loaded") <= 22)) || fail "too many libraries are loaded: $loaded"

# names OPTION FILE: the engine's symbols in a library
names() {
    nm "$1" --format=just-symbols "$2" | grep '^dio_' | sort -u || true
}
missing=$(comm -23 <(names --undefined-only "$static") <(names --defined-only "$static"))
[[ -z $missing ]] || fail "the core calls on other layers for: $missing"
# A sanitizer's own names come from the program.
if ldd -r "$shared" 2>&1 | grep 'undefined symbol' | grep -vE 'symbol: __'; then
    fail "$shared needs libraries that it does not name"
fi

exported=$(nm --dynamic --defined-only --format=just-symbols "$shared")
for name in dio_image_load dio_world_create dio_level_load dio_render dio_draw_text dio_scene_create; do
    grep -qx "$name" <<<"$exported" || fail "$shared lacks $name"
done
