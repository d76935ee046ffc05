"""What the description holds. diorama.json is these classes, without their empty values."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass
class Value:
    """A parameter, a result or a field."""

    name: str
    type: str  # as C spells it: "const DioVec3 *"
    doc: str = ""
    length: str = ""  # of a fixed array
    role: str = ""  # how a call uses it, if not as a plain input: see README.md
    owner: str = ""  # of a pointer that is returned: "caller", "state" or "engine"
    default: str = ""  # a field's, in its comment's words, or a parameter's in Lua

    @property
    def base(self) -> str:
        return " ".join(word for word in self.type.replace("*", " ").split() if word != "const")

    @property
    def stars(self) -> int:
        return self.type.count("*")

    @property
    def const(self) -> bool:
        return self.type.startswith("const ")


@dataclass
class Entry:
    name: str
    header: str
    line: int = 0  # orders a header's entries; it is not written, so that the file changes little
    section: str = ""  # the comment that starts its part of the header, on the part's first entry
    doc: str = ""
    remark: str = ""  # the comment at the end of its line
    follows: bool = False  # it comes straight after another, and shares that one's `doc`


@dataclass
class Function(Entry):
    result: Value = field(default_factory=lambda: Value("", "void"))
    parameters: list[Value] = field(default_factory=list)
    variadic: bool = False
    changes: bool = False  # the game's state, so it has no place in draw
    draw_only: bool = False  # its result differs from one machine to the next
    keeps: bool = False  # the texts that it is given
    lua: str = ""  # "Entity:walk_to" or "dio.audio.play"
    order: list[str] = field(default_factory=list)  # of the parameters in Lua, if another
    lua_only: bool = False  # it is declared in src/lua/bind/extras.h
    replaced_by: str = ""  # the function of that kind which Lua has in its place
    left_out: str = ""  # why Lua does not have it


@dataclass
class Struct(Entry):
    fields: list[Value] = field(default_factory=list)
    opaque: bool = False
    constructors: list[str] = field(default_factory=list)  # "dio_trigger if trigger"
    callbacks: list[Function] = field(default_factory=list)  # its pointers to functions
    lua_only: bool = False


@dataclass
class Constant(Entry):
    value: int | float | str = 0


@dataclass
class Enum(Entry):
    values: list[Constant] = field(default_factory=list)


@dataclass
class Alias(Entry):
    type: str = ""
    lua_only: bool = False


@dataclass
class Api:
    headers: dict[str, str] = field(default_factory=dict)  # each one's opening comment
    constants: dict[str, Constant] = field(default_factory=dict)
    aliases: dict[str, Alias] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)  # types of function
    functions: dict[str, Function] = field(default_factory=dict)

    def to_json(self) -> str:
        """One entry a line, so that a change to the API is a short diff."""
        def pruned(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            return {key: value for key, value in pairs
                    if key != "line" and (value or key == "value")}

        parts = [' "headers": ' + json.dumps(self.headers, indent=2).replace("\n}", "\n }")]
        for kind, entries in vars(self).items():
            if kind != "headers":
                rows = (json.dumps(asdict(entry, dict_factory=pruned), separators=(",", ":"))
                        for entry in entries.values())
                parts.append(f' "{kind}": [\n  ' + ",\n  ".join(rows) + "\n ]")
        return "{\n" + ",\n".join(parts) + "\n}\n"
