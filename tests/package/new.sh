#!/usr/bin/env bash
# What `diorama new` writes, and what it leaves alone: new.sh DIORAMA STARTERS
set -euo pipefail
diorama=$1 starters=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# exits STATUS ARGUMENT...
exits() {
    local status=0
    "$diorama" new "${@:2}" >out 2>&1 || status=$?
    ((status == $1)) || { echo "new ${*:2} gave $status: $(<out)" && exit 1; }
}

exits 0 deep/er/My\ Game!/
diff -r -x game.tiled-project "$starters/first/data" deep/er/My\ Game!/data
grep -q '^project("My-Game" ' deep/er/My\ Game!/CMakeLists.txt
grep -qF '.title = "My Game!",' deep/er/My\ Game!/src/main.c

# "." is named for what it is, and may hold other files.
mkdir 猫 && echo mine >猫/notes
(cd 猫 && exits 0 . --view room)
cmp "$starters/common/data/game.tiled-project" 猫/data/game.tiled-project
diff -r -x game.tiled-project "$starters/room/data" 猫/data
grep -Eq '^project\("game-[0-9a-f]{8}" ' 猫/CMakeLists.txt
grep -qF '.title = "猫",' 猫/src/main.c
[[ $(<猫/notes) == mine ]]

# Games of one name have their own saves.
exits 0 one/game
exits 0 two/game
(($(grep -Eho 'SAVES "game-[0-9a-f]{8}"' {one,two}/game/CMakeLists.txt | sort -u | wc -l) == 2))

# CMake itself fails in some folders, which is told at once.
exits 0 'a;b'
grep -q "warning: CMake cannot build in a folder with this ';'" out
exits 0 '[jam] game'
grep -q warning out && exit 1

# A file, a dangling link or a file where a folder goes stops it before anything is written.
mkdir -p file/src link blocked
echo mine >file/src/main.c
ln -s ../elsewhere link/README.md
touch blocked/src
for folder in file link blocked; do
    before=$(find $folder)
    exits 1 $folder
    grep -q "^$folder/" out
    [[ $(find $folder) == "$before" ]]
done
[[ $(<file/src/main.c) == mine && ! -e elsewhere ]]

exits 2
exits 2 ''
exits 2 other --view side
[[ ! -e other ]]
