#!/usr/bin/env bash
# Uses the engine as a game's developer does, from outside the checkout: outside.sh BUILD_FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd -P)
build=$(cd "$1" && pwd -P)
work=$(mktemp -d)
trap '(($? == 0)) || tail -n 40 "$work/log" >&2; rm -rf "$work"' EXIT
cd "$work"
exec 3>&1 >log
export CMAKE_GENERATOR=Ninja CFLAGS=-Werror
unset CMAKE_PREFIX_PATH LD_LIBRARY_PATH

step() {
    printf '%s (at %d s)\n' "$1" $SECONDS >&3
}

fail() {
    echo "outside.sh: $1" >&2
    exit 1
}

# plays PATTERN SECONDS PROGRAM: a headless run, with a picture, whose JSON must match
plays() {
    local json
    json=$("$3" --headless --seconds "$2" --json --shot "$work/shot.png")
    [[ $json == *$1* ]] || fail "$3 gave $json"
}

# builds FOLDER [CMAKE OPTION...]
builds() {
    cmake -S "$1" -B "$1/build" "${@:2}"
    cmake --build "$1/build"
}

# Packages the game in a folder, removes the folder, and plays from the archive.
# ships FOLDER PATTERN SECONDS
ships() {
    cmake --build "$1/build" --target package
    local player="$work/player of $1"
    mkdir "$player"
    tar -xf "$1"/build/*.tar.gz -C "$player" --strip-components=1
    rm -rf "$1"
    plays "$2" "$3" "$player/game"
    [[ $(ldd "$player/game") == *"=> $player/lib/libSDL2"* ]] || fail "SDL2 is not bundled"
    [[ ! -e $player/include ]] || fail "the engine's own files are in a game's archive"
}

step "The tarball and the .deb, whose games use their own data wherever they are"
cpack --config "$build/CPackConfig.cmake" -B packages 2>&1
prefix="$work/a prefix"
mkdir "$prefix"
tar -xf packages/*.tar.gz -C "$prefix" --strip-components=1
dpkg-deb --extract packages/*.deb deb
for place in "$prefix" deb/usr; do
    for game in bunnies rooms; do
        plays '"state":"title"' 0.1 "$place/bin/$game"
        find "$place/share/$game" -type f -delete
        "$place/bin/$game" --headless --seconds 0.1 2>&1 && fail "$game ran without its data"
    done
done

step "A game in Lua, exported by each package's own runtime"
for place in "$prefix" deb/usr; do
    "$place/bin/diorama" new lua --lang lua
    grep -q 'share/diorama/definitions"' lua/.luarc.json || fail "the editor's definitions are not found"
    "$place/bin/diorama" export lua --to linux --out lua.tar.gz
    tar -xf lua.tar.gz
    rm -r lua
    plays '"state":"play"' 1 lua-linux/lua
    rm -r lua-linux
done

step "The tutorial in C"
"$prefix/bin/diorama" new garden
builds garden
grep -qF "diorama_DIR:PATH=$prefix" garden/build/CMakeCache.txt || fail "another engine was found"
python3 "$root/tests/package/tutorial.py" "$prefix/share/doc/diorama/docs/tutorial-c.md" garden
[[ $(garden/build/game --headless --seconds 60 --json) != *lose* ]] || fail "the start is not safe"
cp garden/data/garden.tmx .
for y in 730 600 470 340; do # nor is any of the path that lies straight ahead
    sed "/type=\"player\"/s/y=\"858\"/y=\"$y\"/" garden.tmx >garden/data/garden.tmx
    [[ $(garden/build/game --headless --seconds 10 --json) != *lose* ]] || fail "a slime is on the path"
done
mv garden.tmx garden/data
mv garden/data/art/sky.png .
sed -i 's#art/sky.png#../../sky.png#' garden/data/garden.tmx
cmake --build garden/build --target package 2>&1 && fail "a game was packaged without its sky"
mv sky.png garden/data/art
sed -i 's#../../sky.png#art/sky.png#; /type="player"/s/x="544" y="858"/x="800" y="480"/' garden/data/garden.tmx
ships garden '"overlay":"lose"' 30

step "A point-and-click game straight from the build folder, under an awkward name"
# shellcheck disable=SC2016 # none of this may be expanded, by anything
title='Ma "quête" ??! \n ${x}; @NAME@ %s'
"$build/diorama" new "$title" --view room
mv Ma* '[jam] cottage #1'
builds '[jam] cottage #1'
grep -qF "$title" '[jam] cottage #1/build/game' || fail "the title has changed"
plays '"state":"play"' 1 '[jam] cottage #1/build/game'
ships '[jam] cottage #1' '"state":"play"' 1

step "The shared library from C++ and C, by CMake and by pkg-config"
cp -r "$root/tests/package/cpp" cpp
builds cpp -DCMAKE_PREFIX_PATH="$prefix"
cpp/build/tool
read -ra flags < <(PKG_CONFIG_PATH=$(echo "$work"/deb/usr/lib*/pkgconfig) pkg-config --cflags --libs diorama)
c++ cpp/tool.cpp "${flags[@]}" -o tool
LD_LIBRARY_PATH=$(echo "$work"/deb/usr/lib*) ./tool
cc deb/usr/share/doc/diorama/examples/walk.c -DLEVELS='"deb/usr/share/diorama/levels"' "${flags[@]}" -o walk
LD_LIBRARY_PATH=$(echo "$work"/deb/usr/lib*) plays '"state":"walk"' 1 ./walk

step "FetchContent"
git init --quiet --initial-branch=main engine
git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -T - -c | tar -x -C engine
git -C engine add --all
git -C engine -c user.name=test -c user.email=test@localhost commit --quiet --no-gpg-sign -m Test
"$build/diorama" new fetched
cp "$root/tests/package/fetch.cmake" fetched/CMakeLists.txt
CFLAGS='' builds fetched -DENGINE="file://$work/engine"
command=$(grep '"command".*fetched/src/main.c' fetched/build/compile_commands.json)
[[ $command == *-ffp-contract=off* && $command != *" -W"* && $command != *" -O"* ]] ||
    fail "a game is compiled with $command"
[[ -z $(find fetched/build -type f \( -name bunnies -o -name diorama -o -name 'libdiorama.so*' \)) ]] ||
    fail "more than the static library was built"
ships fetched '"state":"play"' 1
step "Done"
