#!/usr/bin/env bash
# Installs what is missing from the named groups of packages.txt: scripts/setup.sh build test
set -euo pipefail

table=$(dirname "$0")/packages.txt
managers=(apt-get dnf pacman brew) # in the order of the table's columns

has() {
    command -v "$1" >/dev/null
}

probe_passes() {
    case $1 in
    -) false ;;
    *.pc) has pkg-config && pkg-config --exists "${1%.pc}" ;;
    *) has "$1" ;;
    esac
}

is_installed() {
    case $manager in
    apt-get) [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1") == installed* ]] ;;
    dnf) rpm --query --whatprovides "$1" ;;
    pacman) pacman --deptest "$1" ;;
    brew) brew list --versions "$1" ;;
    esac >/dev/null 2>&1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install() {
    case $manager in
    apt-get)
        # One dead source makes the update fail, though the others may have all that is needed.
        as_root apt-get -qq update || true
        as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
            install --no-install-recommends "$@"
        ;;
    dnf) as_root dnf install --assumeyes "$@" ;;
    pacman) as_root pacman --sync --needed --noconfirm "$@" ;;
    brew) brew install "$@" ;;
    esac
}

for group in "$@"; do
    if ! grep -q "^$group " "$table"; then
        echo "$table has no group '$group'" >&2
        exit 2
    fi
done

manager=
for column in "${!managers[@]}"; do
    if has "${managers[column]}"; then
        manager=${managers[column]}
        break
    fi
done

missing=()
while read -r group probe names; do
    if [[ -z $group || " $* " != *" $group "* ]] || probe_passes "$probe"; then
        continue
    fi
    read -ra packages <<<"$names"
    package=${packages[column]}
    if [[ -n $manager && $package != - ]]; then
        is_installed "$package" || missing+=("$package")
    elif [[ $probe != - ]]; then
        echo "Note: $probe is missing, and no package is known for it on this system." >&2
    fi
done <"$table"

if ((${#missing[@]})); then
    echo "Installing with $manager: ${missing[*]}"
    install "${missing[@]}"
fi
