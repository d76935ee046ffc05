"""Adds what C's types do not say, from the conventions of README.md and from notes.toml."""

import re
from fnmatch import fnmatchcase
from typing import Any

from headers import entries
from model import Api, Function, Struct, Value

# The types that the glue knows by name. Each is TYPE_ and this, in src/lua/bind/api.h.
PLAIN = {"bool": "BOOL", "int": "INT", "uint32_t": "BITS", "int64_t": "LONG", "uint64_t": "LONG",
         "float": "FLOAT", "double": "DOUBLE", "DioColor": "COLOR", "DioVec2": "VEC2",
         "DioVec3": "VEC3", "DioId": "OBJECT", "DioEntityId": "ENTITY_ID", "DioTimerId": "TIMER",
         "DioVoice": "VOICE", "void": "VOID"}
HANDLES = {f"Dio{name}": name.upper() for name in
           "Entity Scene World Adventure Level Texture Sheet Font Image Palette".split()}
IMPLIED = {"DioApp": "APP", "DioMixer": "MIXER", "DioRenderer": "RENDERER", "DioError": "ERROR",
           "Call": "CALL"}
OWNERS = {("DioWorld", "DioId"): "Object", ("DioScene", "DioTimerId"): "Timer"}
GAME_STATE = {"DioApp", "DioMixer", "DioScene", "DioWorld", "DioEntity", "DioAdventure", "DioSheet"}
VERBS = "add get set fill slide find count emit remove clear call open close move".split()
EXTRAS = "extras.h"


def snake(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


def is_count(value: Value) -> bool:
    return value.base == "int" and (value.name == "count" or value.name.endswith("_count"))


def is_text(value: Value) -> bool:
    return value.type == "const char *"


def is_given(value: Value) -> bool:
    """Whether a script passes this parameter."""
    return value.role in ("", "list", "changed", "index", "changed_index", "target")


class Describer:
    def __init__(self, api: Api, notes: dict[str, Any]) -> None:
        self.api, self.notes = api, notes
        self.used: set[str] = set()
        self.problems: list[str] = []

    def matches(self, pattern: str, name: str) -> bool:
        if found := fnmatchcase(name, pattern):
            self.used.add(pattern)
        return found

    def listed(self, key: str, name: str) -> bool:
        return any([self.matches(pattern, name) for pattern in self.notes[key]])

    def noted(self, table: str, name: str) -> Any:
        found = [note for pattern, note in self.notes[table].items() if self.matches(pattern, name)]
        return found[0] if found else None

    # ---- Roles

    def mark_lists(self, values: list[Value]) -> None:
        for items, after in zip(values, values[1:]):
            if items.length and items.base != "char" and is_count(after):
                items.role, after.role = "list", "count"
            elif items.stars > is_text(items) and items.base not in (*IMPLIED, "void") and \
                    not (items.base in HANDLES and items.stars == 1) and not after.stars:
                if is_count(after) and items.const:
                    items.role, after.role = "list", "count"
                elif after.name == "capacity":
                    items.role, after.role = "filled", "capacity"

    def mark_parameters(self, function: Function) -> None:
        parameters = function.parameters
        self.mark_lists(parameters)
        for value, after in zip(parameters, [*parameters[1:], Value("", "")]):
            place = f"{function.name}.{value.name}"
            if value.base in IMPLIED:
                value.role = "error" if value.base == "DioError" else "implied"
            elif (value.base, after.type) in OWNERS:
                value.role = "owner"
            elif value.base == "DioImage" and (value.name == "target" or not value.const):
                value.role = "target"
            elif is_count(value) and value.stars and function.result.stars:
                value.role, function.result.role = "result_count", "list"
            elif value.stars and not value.const and not value.role and not self.is_opaque(value):
                changed = self.listed("changed", place) or value.base[3:] in self.notes["records"]
                value.role = "changed" if changed else "out"
            if self.listed("indexes", place):
                value.role = "changed_index" if value.role else "index"
            words = f"{function.section} {function.doc} {function.remark}".replace("\n", " ")
            nullable = value.name in ("filter", "options", "style") or re.search(
                rf"`{value.name}` (may be|is not) NULL|NULL `?{value.name}\b", words)
            if (default := self.noted("defaults", place)) is not None:
                value.default = default
            elif is_given(value) and value.base not in ("DioScene", "DioWorld") and nullable:
                value.default = "nil"

    def is_opaque(self, value: Value) -> bool:
        struct = self.api.structs.get(value.base)
        return value.base in (*HANDLES, *self.api.callbacks, "callback", "void") or \
            bool(struct and struct.opaque)

    def describe_struct(self, struct: Struct) -> None:
        self.mark_lists(struct.fields)
        for value in struct.fields:
            place = f"{struct.name}.{value.name}"
            if value.base in ("callback", "void") or self.listed("hidden", place):
                value.role = "hidden"
            elif self.listed("read_only", place):
                value.role = "read_only"
            elif self.listed("inline", place):
                value.role = "inline"
        maker = self.api.functions.get(snake(struct.name))
        if noted := self.noted("constructors", struct.name):
            struct.constructors = noted
        elif maker and maker.result.type == struct.name and \
                struct.name[3:] not in self.notes["records"]:
            struct.constructors = [maker.name]

    def describe_function(self, function: Function) -> None:
        name, result = function.name, function.result
        self.mark_parameters(function)
        bases = [value.base for value in function.parameters]
        if result.stars:
            made = "DioError" in bases and not result.const and result.base != "DioEntity"
            result.owner = self.noted("owners", name) or (
                "engine" if not made else "state" if "DioApp" in bases else "caller")
        function.changes = not self.listed("only_read", name) and any(
            value.base in GAME_STATE and not value.const for value in function.parameters
        ) or self.listed("also_change", name)
        function.draw_only = self.listed("draw_only", name)
        function.keeps = self.listed("keeps", name)
        function.order = self.noted("order", name) or []

    # ---- Lua

    def receiver(self, function: Function) -> str:
        """The class of which it is a method, or ""."""
        values = [v for v in function.parameters if v.role not in ("implied", "error")]
        if not values or values[0].name == "target" or values[0].role in ("list", "out") or \
                values[0].default:
            return ""
        if values[0].role == "owner":
            return OWNERS[values[0].base, values[1].type]
        name = values[0].base[3:]
        return name * (values[0].base in HANDLES or name in ("Voice", *self.notes["records"]))

    def lua_name(self, function: Function) -> str:
        name = function.name.replace("dio_lua_", "dio_")
        if noted := self.noted("names", name):
            return str(noted)
        words, receiver = name.split("_")[1:], self.receiver(function)
        module = "graphics" if words[0] == "draw" else self.notes["modules"].get(function.header)
        spare = [receiver.lower(), "sprite" * (receiver == "Object")] if receiver else \
            self.notes["prefixes"]
        if words[0] in spare and words[1:]:
            words = words[1:]
        elif words[1:] and words[1] in VERBS:
            words[:2] = words[1::-1]
        home = f"{receiver}:" if receiver else f"dio.{module}." if module else "dio."
        return home + "_".join(words)

    def obstacle(self, value: Value, seen: tuple[str, ...] = ()) -> str:
        """What keeps the glue from passing a value, or ""."""
        struct, stars = self.api.structs.get(value.base), value.stars
        stars -= not value.length and value.role in (
            "list", "filled", "out", "changed", "changed_index", "result_count")
        if value.role in ("implied", "error", "hidden") or value.base in seen:
            return ""
        if value.base in HANDLES or value.base == "char":
            good = stars == 1 and (value.const or value.base != "char") or \
                value.base == "char" and bool(value.length) and not stars
        elif struct and not struct.opaque and value.base not in PLAIN:
            found = (self.obstacle(field, (*seen, value.base)) for field in struct.fields)
            if inner := next(filter(None, found), ""):
                return f"{inner} in {struct.name}"
            good = stars == 0 or not seen and stars == 1
        else:
            alias = self.api.aliases.get(value.base)
            good = not stars and (value.base in (*PLAIN, *self.api.enums) or
                                  bool(alias and alias.lua_only))
        return "" if good else f"'{value.type} {value.name}'"

    def bind(self, function: Function) -> None:
        twin = function.name.replace("dio_", "dio_lua_", 1)
        reasons = [reason for reason, patterns in self.notes["left_out"].items()
                   if any([self.matches(pattern, function.name) or
                           self.matches(pattern, function.header) for pattern in patterns])]
        if twin in self.api.functions:
            function.replaced_by = twin
        elif reasons and not function.lua_only:
            function.left_out = reasons[0]
        else:
            found = [self.obstacle(value) for value in (function.result, *function.parameters)]
            if obstacle := "'...'" if function.variadic else next(filter(None, found), ""):
                self.problems.append(
                    f"{function.name} is neither bound nor left out, as Lua cannot pass {obstacle}:"
                    f" declare {twin} in src/lua/bind/extras.h, or add a note")
            function.lua = self.lua_name(function)

    def adopt_extras(self) -> None:
        """A section of extras.h is named after the header that its entries belong with."""
        header = EXTRAS
        for entry in entries(self.api, EXTRAS):
            header, entry.section = entry.section or header, ""
            entry.header, entry.line = header, entry.line + 10000
            setattr(entry, "lua_only", True)
        del self.api.headers[EXTRAS], self.api.headers["diorama.h"]

    def check_names(self) -> None:
        """Scenes have their world's methods too, and a method must not hide a field."""
        taken = {f"{name}:{field.name}".replace("Scene:", "World:"): struct
                 for name, structs in self.notes["fields"].items() for struct in structs
                 for field in self.api.structs[struct].fields if field.role != "hidden"}
        taken |= {f"dio.{name}": "a reserved name" for name in self.notes["reserved"]}
        taken |= {f.lua.rpartition(".")[0]: "a module" for f in self.api.functions.values()}
        for function in self.api.functions.values():
            name = function.lua.replace("Scene:", "World:")
            if name and taken.setdefault(name, function.name) != function.name:
                self.problems.append(f"{function.name} and {taken[name]} are both {function.lua}")

    def check_notes(self) -> None:
        patterns = [pattern for group in self.notes["left_out"].values() for pattern in group]
        for key, group in self.notes.items():
            if key not in ("left_out", "modules", "prefixes", "records", "fields", "reserved"):
                patterns += group
        self.problems += [f"the note on '{pattern}' matches nothing"
                          for pattern in patterns if pattern not in self.used]


def describe(api: Api, notes: dict[str, Any]) -> list[str]:
    """Returns the problems, each of which an edit to the notes can mend."""
    describer = Describer(api, notes)
    describer.adopt_extras()
    for struct in api.structs.values():
        describer.describe_struct(struct)
    for function in api.functions.values():
        describer.describe_function(function)
    for function in api.functions.values():
        describer.bind(function)
    describer.check_names()
    describer.check_notes()
    return describer.problems
