#!/usr/bin/env bash
# No file of src/app calls, through any others, back into itself: one_way.sh OBJECT...
set -euo pipefail

objects=()
for object in "$@"; do
    [[ $object == *.dir/*app/* ]] && objects+=("$object")
done
((${#objects[@]} > 10))

# tsort fails on a circle, and names its files.
nm -A -g "${objects[@]}" | awk '
    { file = $1; sub(/:[0-9a-f]*$/, "", file); sub(/.*\.dir\//, "", file) }
    $2 == "U" { users[$3] = users[$3] " " file; next }
    { home[$3] = file }
    END {
        for (name in home)
            for (i = split(users[name], files); i > 0; i--)
                print home[name], files[i]
    }' | tsort
