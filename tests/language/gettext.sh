#!/usr/bin/env bash
# GNU gettext accepts the files that Diorama writes, and Diorama those that it writes:
#     gettext.sh DIORAMA SOURCE_FOLDER
set -euo pipefail

diorama=$1 source=$2
command -v msgfmt >/dev/null || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

accept() {
    for file in "$@"; do
        msgfmt --check --output-file=/dev/null "$file"
    done
}
accept "$source"/languages/*.po "$source"/games/rooms/data/languages/*.po

# A game with plurals, contexts and formats, in new files and after its texts have changed.
cat >main.c <<'END'
dio_translate_pluralf(app, "%d gem", "%d gems", n, n);
dio_translate_in(app, "verb", "Open \"it\"\nnow\n");
dio_translatef(app, "%s has found %d keys in the cellar", name, n);
END
"$diorama" translate . --add ru,ja,ar >/dev/null
accept languages/*.po
msgen languages/messages.pot | sed 's/nplurals=INTEGER; plural=EXPRESSION/nplurals=2; plural=n!=1/' \
    >languages/en_GB.po
sed -i.old 's/in the cellar/in the old cellar/; s/"verb"/"order"/' main.c
"$diorama" translate . | grep -E 'en_GB.po: [0-9]+ translated, 2 fuzzy, 0 untranslated, 2 obsolete'
accept languages/*.po

# Rooms, after msgmerge has wrapped its lines and dealt with a changed text, comes back whole.
rooms=$source/games/rooms
mkdir rooms
cp "$rooms/data/languages/ru.po" rooms
"$diorama" translate "$rooms" --out rooms >/dev/null
msgcat --no-wrap rooms/ru.po >before.po
sed 's/^msgid "Thank you for holding."/msgid "Thank you for holding on."/; s/^msgid "Hang up"/msgid "Zzz"/' \
    rooms/messages.pot >changed.pot
msgmerge --quiet --previous --width=40 --output-file=rooms/ru.po before.po changed.pot
grep -q '^#| msgid' rooms/ru.po
grep -q '^#~ msgid "Hang up"' rooms/ru.po
"$diorama" translate "$rooms" --out rooms >/dev/null
accept rooms/ru.po
translations() {
    msgattrib --no-obsolete --clear-fuzzy --clear-previous --no-wrap "$1"
}
diff <(translations before.po) <(translations rooms/ru.po)
