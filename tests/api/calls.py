"""Writes a C table of calls that hand the API's own NULLs and zeros back to every public function.

Each function is called with good arguments, with each argument bad in turn, and with all bad.
Good arguments are the fields of the fixture, found by their type. Bad ones are:

- NULL, for every pointer type that some public function returns;
- 0, a stale id and an id of each other kind, for an id;
- for a struct, a zeroed one, and a good one with each such pointer or id in it cleared.
"""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SKIPPED = {"dio_run"}  # it is a whole program, with a window and a command line

IDS = {"DioId": "sprite_id", "DioEntityId": "entity_id", "DioTimerId": "timer_id",
       "DioVoice": "voice_id"}

# Good values that a type alone does not give. The first pattern that matches
# "function: declaration" wins.
GOOD = [
    (r"_(tile|cell)\w*: DioId \w", "f->tile_id"),
    (r"_shape\w*: DioId \w", "f->shape_id"),
    (r"_light\w*: DioId \w|: DioId parent", "f->light_id"),
    (r"(save_png|wav_open|snapshot_save): char \*path", '"output"'),
    (r": char \*story|story\w*: char \*path", 'DATA "/story.txt"'),
    (r": char \*level|level\w*: char \*path", 'DATA "/cottage.tmx"'),
    (r"(sound|mixer|play)\w*: char \*path", 'DATA "/sounds/get.ogg"'),
    (r": char \*path", 'DATA "/art/fern.png"'),
    (r": char \*(action|negative|positive)$", '"use"'),
    (r": char \*overlay", '"pause"'),
    (r": char \*\*", "(const char *[]){NAME}"),
    (r": DioEntityType \*types", "(DioEntityType[2]){f->type}"),
    (r": int rate", "48000"),
    (r": int (\w*width|\w*height|size)$", "16"),
]


@dataclass(frozen=True)
class Declaration:
    """A parameter or a field. Its type is spelled without `const`, such as "char *"."""

    type: str
    name: str
    const: bool

    @property
    def base(self) -> str:
        return self.type.rstrip(" *")

    def __str__(self) -> str:
        return self.type + self.name if "*" in self.type else f"{self.type} {self.name}"


@dataclass(frozen=True)
class Function:
    result: Declaration
    parameters: list[Declaration]


def declare(text: str) -> list[Declaration]:
    """Reads "const char *a, *b". A pointer to a function has the type "callback"."""
    if callback := re.search(r"\(\*(\w+)\)", text):
        return [Declaration("callback", callback[1], False)]
    base, names = re.sub(r"\bconst\b", " ", text).split(maxsplit=1)
    return [Declaration(f"{base} {'*' * name.count('*')}".strip(), name.strip("* \n"),
                        "const" in text)
            for name in names.split(",")]


def read_code(paths: list[Path]) -> str:
    return re.sub(r"//.*|^#(.*\\\n)*.*", "", "".join(path.read_text() for path in paths),
                  flags=re.MULTILINE)


def read_structs(code: str) -> dict[str, list[Declaration]]:
    return {name: [field for line in body.split(";")[:-1] for field in declare(line)]
            for name, body in re.findall(r"struct (\w+) \{([^}]*)\}", code)}


def read_functions(code: str) -> list[Function]:
    functions = []
    for result, parameters in re.findall(r"DIO_API ([^(;]+)\(([^;]*)\)[\w\s]*;", code):
        texts = re.split(r",(?![^(]*\))", parameters)
        functions.append(Function(declare(result)[0], [
            declare(text)[0] for text in texts if text.strip() not in ("void", "...")]))
    if len(functions) != code.count("DIO_API"):
        raise SystemExit("calls.py: a DIO_API declaration has a form that it cannot read")
    return functions


class Api:
    def __init__(self, headers: list[Path], fixture: Path) -> None:
        code = read_code(headers)
        self.functions = read_functions(code)
        self.structs = read_structs(code)
        del self.structs["DioEntity"]  # only the engine makes these, so it is a handle
        self.handles = set(re.findall(r"typedef struct (\w+) \1;", code))
        self.nullable = {function.result.type for function in self.functions
                         if "*" in function.result.type}
        fields = read_structs(read_code([fixture]))["Fixture"]
        self.fixture = {field.base: ("f->" if "*" in field.type else "&f->") + field.name
                        for field in reversed(fields)}

    def good(self, function: str, parameter: Declaration) -> str:
        for pattern, value in GOOD:
            if re.search(pattern, f"{function}: {parameter}"):
                return value
        base, pointer = parameter.base, "*" in parameter.type
        if parameter.type == "char *" and parameter.const:
            return "NAME"
        if parameter.type == "callback":
            return "ignore"
        if base.endswith("Fn"):
            return f"({base} *)(void (*)(void))ignore"
        if parameter.type in IDS:
            return f"f->{IDS[base]}"
        if base in self.handles and base not in self.fixture:
            raise SystemExit(f"calls.py: {function} needs a {base}: add one to the fixture")
        if base in self.handles or base in self.structs:
            address = self.fixture.get(base, f"&({base}){{0}}")
            if "**" not in parameter.type:
                return address if pointer else f"*{address}"
        return "(void *)f->scratch" if pointer else "1"

    def clearable(self, struct: str) -> Iterator[str]:
        """The pointers and ids in a struct, as "walker.scene"."""
        for field in self.structs[struct]:
            if "[" in field.name:
                continue
            if field.type in IDS or field.type in self.nullable:
                yield field.name
            elif field.type in self.structs:
                yield from (f"{field.name}.{inner}" for inner in self.clearable(field.type))

    def bad(self, function: str, parameter: Declaration,
            good: str) -> Iterator[tuple[str, str, str]]:
        """Each bad value, as a label, a statement to run first, and an expression."""
        if parameter.type in IDS:
            yield "0", "", "0"
            yield "stale", "", f"f->stale_{IDS[parameter.type]}"
            yield from ((f"a {kind}", "", f"f->{field}") for kind, field in IDS.items()
                        if kind != parameter.type)
        # No call hands out a file's bytes, or a buffer to write text in.
        elif parameter.type in self.nullable and parameter.name != "bytes" and (
                parameter.const or parameter.base != "char"):
            yield "NULL", "", "NULL"
        if parameter.type == "DioEntity *":
            yield "removed", "", "f->removed_entity"
        if parameter.type == "DioError *":
            yield "NULL", "", "NULL"
        # Only what the engine allocated can be destroyed.
        elif parameter.type == f"{parameter.base} *" and parameter.base in self.structs \
                and not function.endswith("_destroy"):
            copy = f"{parameter.name}_copy"
            declared = f"{parameter.base} {copy}[2]"  # in case it is a list that ends with {0}
            yield "zeroed", f"{declared} = {{0}};", copy
            for field in self.clearable(parameter.base):
                yield f"with no {field}", f"{declared} = {{*{good}}}; {copy}->{field} = 0;", copy

    def calls(self, function: Function) -> Iterator[tuple[str, str]]:
        """Each call of a function, as a label and C statements."""
        name, parameters = function.result.name, function.parameters
        good = [self.good(name, parameter) for parameter in parameters]
        bad = [list(self.bad(name, *pair)) for pair in zip(parameters, good)]

        def call(chosen: dict[int, tuple[str, str, str]]) -> str:
            arguments = [chosen[i][2] if i in chosen else value for i, value in enumerate(good)]
            for i in range(1, len(arguments)):  # an array that is NULL comes with a count of 0
                if arguments[i - 1] == "NULL" and parameters[i].name == "count" \
                        and parameters[i].type == "int":
                    arguments[i] = "0"
            return "".join(value[1] for value in chosen.values()) + \
                f"(void){name}({', '.join(arguments)});"

        yield "", call({})
        for i, values in enumerate(bad):
            for value in values:
                yield f"{parameters[i].name} {value[0]}", call({i: value})
        firsts = {i: values[0] for i, values in enumerate(bad) if values}
        if len(firsts) > 1:
            yield "all NULL", call(firsts)


def write(api: Api) -> str:
    lines, rows = ['#include "api/fixture.h"'], list[str]()
    for function in api.functions:
        name = function.result.name
        if name in SKIPPED:
            continue
        in_app = any(parameter.base in ("DioApp", "DioAdventure")
                     for parameter in function.parameters)
        for label, code in api.calls(function):
            lines.append(f"static void call_{len(rows)}(Fixture *f) {{ (void)f; {code} }}")
            rows.append(f'{{"{name}", "{label}", {int(in_app)}, call_{len(rows)}}},')
    return "\n".join([*lines, "const Call calls[] = {", *rows, "{0}};\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fixture", type=Path)
    parser.add_argument("headers", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    options.out.write_text(write(Api(options.headers, options.fixture)))


if __name__ == "__main__":
    main()
