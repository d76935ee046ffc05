#!/usr/bin/env bash
# Unpacks the distribution's source packages as FOLDER/NAME, unless they are there already:
#     cross/sources.sh FOLDER zlib expat
# It needs no root, and leaves the system's own package lists alone.
set -euo pipefail

folder=$1
shift
missing=()
for name in "$@"; do
    [[ -d $folder/$name ]] || missing+=("$name")
done
((${#missing[@]})) || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Without apt-get, unpack a release of each of these as $folder/NAME: ${missing[*]}" >&2
    exit 1
fi

mkdir -p "$folder"
work=$(mktemp -d "$folder/.fetch.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

# The machine's own archives, security updates included, asked for their sources.
mkdir -p parts lists/partial
shopt -s nullglob
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ -r $list ]] || continue
    sed -E '/^deb-src/d; s/^deb\s/deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"parts/${list##*/}"
done
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/parts"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)"
    -o Acquire::Retries=3)

echo "Fetching the sources of ${missing[*]}"
"${apt[@]}" update 2>update.log || true # some archives have no sources
if ! "${apt[@]}" source --download-only --only-source "${missing[@]}" >/dev/null; then
    cat update.log >&2
    exit 1
fi
for name in "${missing[@]}"; do
    dpkg-source -q --no-check --extract "$name"_*.dsc "$name" # apt has checked them
    mv "$name" "$folder/$name"
done
