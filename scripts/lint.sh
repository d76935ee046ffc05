#!/usr/bin/env bash
# Lints the named files, or with none the whole tree: scripts/lint.sh src/base/*.c art/trees.py
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd -P)
files=()
for file in "$@"; do
    file=$(cd "$(dirname "$file")" && pwd -P)/${file##*/}
    files+=("${file#"$root"/}")
done
cd "$root"
scripts/setup.sh build test bench lint
if (($# == 0)); then
    while IFS= read -r -d '' file; do
        [[ -f $file ]] && files+=("$file")
    done < <(git ls-files -z --cached --others --exclude-standard)
fi

status=0

# check PATTERN COMMAND...: runs the command on the files whose paths match, if there are any.
check() {
    local pattern=$1 file matches=()
    shift
    for file in "${files[@]}"; do
        [[ $file =~ $pattern ]] && matches+=("$file")
    done
    if ((${#matches[@]})) && ! "$@" "${matches[@]}"; then
        echo "lint: $1 failed" >&2
        status=1
    fi
}

# The files that this machine's build leaves out are given their flags here.
# shellcheck disable=SC2317 # called through tidy
tidy_one() {
    local flags=(-- -std=c17 -Iinclude)
    case $1 in
    starters/*) # as relaxed as examples/.clang-tidy, without a file that `diorama new` would copy
        flags=(--checks=-misc-unused-parameters "${flags[@]}" '-DGAME_NAME="game"' '-DGAME_DATA="data"'
            '-DGAME_SAVES="game"')
        ;;
    */generated/*) return ;;
    src/host/none/*) flags+=(-Isrc) ;;
    src/host/web/*)
        flags+=(-Isrc --target=wasm32-unknown-emscripten -msimd128 "--sysroot=$(em-config CACHE)/sysroot")
        ;;
    *)
        if ! grep -qF "\"$PWD/$1\"" build/lint/compile_commands.json; then
            echo "lint: $1 is not built here, so clang-tidy skips it"
            return
        fi
        flags=(-p build/lint)
        ;;
    esac
    # The analyser follows up to this many states of a function. Its own 225,000 take over twice as long.
    clang-tidy --quiet --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=60000} "$1" "${flags[@]}"
}
export -f tidy_one

# shellcheck disable=SC2317 # called through check
tidy() {
    cmake -B build/lint --log-level=ERROR -DDIORAMA_TESTS=ON -DDIORAMA_BENCH=ON >/dev/null || return
    # shellcheck disable=SC2016 # the inner shell expands it
    printf '%s\0' "$@" |
        xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'tidy_one "$1"' tidy 2>&1 |
        sed '/ warnings* generated\.$/d'
}

# The page's scripts share one scope, so all are read whichever were named.
# shellcheck disable=SC2317 # called through check
page_types() {
    tsc --project src/host/web
}

# One name for two types hides which is meant, and keeps their headers apart.
# shellcheck disable=SC2317 # called through check
type_names() {
    local twins
    twins=$(grep -roE --include='*.[ch]' '^(typedef .* |\} )[A-Z][A-Za-z0-9]+;' src |
        sed 's/:.* / /' | sort -u | cut -d ' ' -f 2 | sort | uniq -d)
    [[ -z $twins ]] || ! echo "These types are defined in more than one file: $twins" >&2
}

# The API's description, and all that is made from it, must follow the headers.
# shellcheck disable=SC2317 # called through check
description() {
    api/generate.py --check
}

export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs # only Debian's own node looks there

check '\.[ch]$' clang-format --dry-run --Werror
check '\.[ch]$' awk -f scripts/layers.awk
check '^src/.*\.[ch]$' type_names
check '^include/.*\.h$' c++ -x c++ -std=c++11 -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Iinclude
check '\.sh$|^\.ci/run$' shellcheck
check '\.py$' flake8 --max-line-length 100
check '\.py$' mypy --strict --ignore-missing-imports --no-error-summary --cache-dir build/mypy
check '\.lua$' luacheck --quiet --no-color
check '^(api|include|docs/reference|src/lua/bind)' description
check '\.js$' eslint --format unix
check '^src/host/web/.*\.[jt]s$' page_types
check '\.c$' tidy
exit $status
