# Checks that includes point one way, in the files given by their paths from the root:
#
#     base <- asset <- world <- {render, sim, audio, level} <- app <- host
#
# Public headers, and the programs outside src/ and tests/, include nothing from src/.

BEGIN {
    rank["base"] = 1
    rank["asset"] = 2
    rank["world"] = 3
    rank["render"] = rank["sim"] = rank["audio"] = rank["level"] = 4
    rank["app"] = 5
    rank["host"] = 6

    # A public header is as much a part of its layer as a private one.
    owns("base", "base maths")
    owns("asset", "image texture")
    owns("world", "world object query")
    owns("render", "camera render")
    owns("level", "level")
    owns("app", "adventure app drive input menu stage store")
    owns("host", "diorama")
}

function owns(layer, headers,    names, i) {
    for (i = split(headers, names); i > 0; i--)
        owner[names[i] ".h"] = layer
}

function fail(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why
    failed = 1
}

function check(user, used) {
    if (user != used && rank[used] >= rank[user])
        fail(user " must not include from " used)
}

/^ *# *include *["<]/ && FILENAME !~ /^tests\// {
    split(FILENAME, from, "/")
    split($0, quoted, /["<>]/)
    split(quoted[2], to, "/")
    is_private = $0 ~ /include *"/ && (to[1] in rank)

    if (quoted[2] ~ /\.\.\//)
        fail("an include must not climb out of its folder")
    else if (from[1] == "src" && !(from[2] in rank))
        fail(from[2] " is not a layer")
    else if (from[1] == "src" && is_private)
        check(from[2], to[1])
    else if (from[1] == "src" && to[1] == "diorama" && (to[2] in owner))
        check(from[2], owner[to[2]])
    else if (is_private)
        fail("only the library and its tests may include from src/")
}

END {
    exit failed
}
