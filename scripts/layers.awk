# Checks that includes point one way, in the files given by their paths from the root:
#
#     base <- asset <- world <- {render, sim, audio} <- level <- {env, app} <- {kit, host} <- lua
#
# Within app, the parts in folders of their own know nothing of the files above them. Kits and
# hosts use the app through its public headers and app/extend.h. (Only the
# binding to Lua sees inside it, to know which state owns each thing.) Public headers, and the programs
# outside src/ and tests/, include nothing from src/. The engine's own tools, cli/, runtime/ and
# bench/, may share its option parser, ask the host where the program lies, and run or export scripts.

BEGIN {
    rank["base"] = 1
    rank["asset"] = 2
    rank["world"] = 3
    rank["render"] = rank["sim"] = rank["audio"] = 4
    rank["level"] = 5
    rank["env"] = rank["app"] = 6
    rank["kit"] = rank["host"] = 7
    rank["lua"] = 8

    # A public header is as much a part of its layer as a private one.
    owns("base", "base maths")
    owns("asset", "image texture")
    owns("world", "world object query")
    owns("render", "batch camera render")
    owns("env", "env")
    owns("audio", "audio sound")
    owns("level", "level")
    owns("app", "app drive input menu store")
    owns("kit", "adventure check stage")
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
    from_depth = split(FILENAME, from, "/")
    split($0, quoted, /["<>]/)
    to_depth = split(quoted[2], to, "/")
    is_private = $0 ~ /include *"/ && (to[1] in rank)
    into_app = is_private && to[1] == "app"

    if (quoted[2] ~ /\.\.\//)
        fail("an include must not climb out of its folder")
    else if (from[1] == "src" && !(from[2] in rank))
        fail(from[2] " is not a layer")
    else if (into_app && from[2] == "app" && from_depth > 3 && to_depth == 2)
        fail("a part of the app must take what it needs, not the whole app")
    else if (into_app && rank[from[2]] > rank["app"] && from[3] != "bind" && to[2] != "extend.h")
        fail(from[2] " must use the app through its public headers and app/extend.h")
    else if (from[1] == "src" && is_private)
        check(from[2], to[1])
    else if (from[1] == "src" && to[1] == "diorama" && (to[2] in owner))
        check(from[2], owner[to[2]])
    else if (is_private && !(from[1] ~ /^(cli|bench|runtime)$/ && quoted[2] ~ /^(base\/options|host\/host|lua\/(export|run|script))\.h$/))
        fail("only the library and its tests may include from src/")
}

END {
    exit failed
}
