#!/usr/bin/env bash
# Builds another commit's library, and today's subject.c against it as FOLDER/subject.so:
#     bench/against.sh COMMIT FOLDER
# `diorama-bench --against COMMIT` runs this. Its output goes to stderr, away from the table.
set -euo pipefail
exec >&2

bench=$(cd "$(dirname "$0")" && pwd -P)
commit=$(git -C "$bench" rev-parse --verify --end-of-options "$1^{commit}")
folder=$2

if [[ ! -f $folder/built-$commit ]]; then
    rm -rf "$folder/source" "$folder/build" "$folder/web" "$folder"/built-*
    mkdir -p "$folder/source"
    git -C "$bench/.." archive "$commit" | tar -x -C "$folder/source"
    cmake -G Ninja --log-level=WARNING -S "$folder/source" -B "$folder/build"
    cmake --build "$folder/build" --target diorama_shared
    touch "$folder/built-$commit"
fi
"${CC:-cc}" -O2 -ffp-contract=off -shared -fPIC -I "$bench" -I "$folder/source/include" \
    "$bench/subject.c" "$bench"/scenes/*.c -o "$folder/subject.so" \
    -L "$folder/build/src" -Wl,-rpath,"$folder/build/src" -ldiorama -lm
