#!/usr/bin/env bash
# The libraries give out every public function and no other name: names.sh ROOT STATIC SHARED
set -euo pipefail
export LC_ALL=C
root=$1

public=$(cat "$root"/include/diorama/*.h | sed 's|//.*||; /^#/d' | tr '\n' ' ' |
    grep -oE 'DIO_API [^(;]*\(' | grep -oE 'dio_[a-z0-9_]+\($' | tr -d '(' | sort -u)

# same WHAT NAMES
same() {
    diff <(echo "$public") <(echo "$2") >&2 && return
    echo "$1 lacks the public functions marked <, or has the other names marked >" >&2
    return 1
}

same "$3" "$(nm --dynamic --defined-only --format=just-symbols "$3" | sort -u)"
# Names that start with two underscores are the compiler's, such as a sanitizer's.
if nm --extern-only --defined-only --format=just-symbols "$2" | grep -vE '^(dio_|__|$)|:$'; then
    echo "$2 has those names, which could clash with a game's" >&2
    exit 1
fi
