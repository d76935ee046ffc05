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

# Files that this machine's build leaves out, such as the web host, have no flags to be read with.
# shellcheck disable=SC2317 # called through check
tidy() {
    local file
    cmake -B build/lint --log-level=ERROR -DDIORAMA_TESTS=ON -DDIORAMA_BENCH=ON >/dev/null || return
    for file in "$@"; do
        if grep -qF "\"$root/$file\"" build/lint/compile_commands.json; then
            printf '%s\0' "$file"
        else
            echo "lint: $file is not built here, so clang-tidy skips it" >&2
        fi
    done | xargs -0 -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build/lint --quiet 2>&1 |
        sed '/ warnings* generated\.$/d'
}

check '\.[ch]$' clang-format --dry-run --Werror
check '\.[ch]$' awk -f scripts/layers.awk
check '^include/.*\.h$' c++ -x c++ -std=c++11 -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Iinclude
check '\.sh$|^\.ci/run$' shellcheck
check '\.py$' flake8 --max-line-length 100
check '\.py$' mypy --strict --ignore-missing-imports --no-error-summary --cache-dir build/mypy
check '\.c$' tidy
exit $status
