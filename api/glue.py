"""Writes the tables that src/lua/bind reads, and a one-line thunk for each function."""

from dataclasses import replace
from typing import Any

from describe import HANDLES, IMPLIED, PLAIN, is_given, snake
from model import Api, Constant, Enum, Function, Struct, Value

NOTICE = "// Written by api/generate.py: do not edit.\n// clang-format off\n"
STACK_PLACES = {"LuaTable": "TABLE", "LuaCallback": "CALLBACK", "LuaRest": "REST"}
FALLBACKS = {"true": "1", "false": "", "nil": "", "vec()": "", "0": "", '"white"': "DIO_WHITE"}
WHOLE_FRAME = ("dio_draw_fade", "dio_draw_palette")  # effects on more than the canvas


def choices(enum: Enum) -> dict[str, str]:
    """Each value's name in Lua, which lacks the words that all of them start with."""
    names = [value.name for value in enum.values if not value.name.endswith("_COUNT")]
    words = [name.lower().split("_") for name in names]
    while all(len(name) > 1 and name[0] == words[0][0] for name in words):
        words = [name[1:] for name in words]
    return {"_".join(name).removeprefix("key_").replace("no_control", "none"): constant
            for name, constant in zip(words, names)}


def callback_name(callback: Function) -> str:
    return callback.name if callback.name in ("spawn", "update") else f"on_{callback.name}"


def in_lua_order(function: Function) -> list[Value]:
    rest = [value for value in function.parameters if value.name not in function.order]
    return rest + [value for name in function.order for value in function.parameters
                   if value.name == name]


def forms(function: Function) -> list[Function]:
    """What draws on an image is both a function for the canvas and a method of images."""
    if not function.lua.startswith("dio.graphics.") or not function.parameters or \
            function.parameters[0].name != "target":
        return [function]
    target, *rest = function.parameters
    screen = replace(target, role="frame" if function.name in WHOLE_FRAME else "canvas")
    name = function.name.removeprefix("dio_").removeprefix("lua_")
    return [replace(function, parameters=[screen, *rest], draw_only=True),
            replace(function, lua=f"Image:{name}")]


def takes_overrides(api: Api, notes: dict[str, Any], function: Function) -> bool:
    struct = api.structs.get(function.result.type)
    return bool(struct and (struct.constructors or struct.name[3:] in notes["records"]))


def bound_types(api: Api, notes: dict[str, Any]) -> list[Enum | Struct]:
    """The enums and structs that a script can meet."""
    found: dict[str, Enum | Struct] = {}

    def visit(name: str) -> None:
        if name in api.enums:
            found[name] = api.enums[name]
        elif name in api.structs and name not in (*found, *PLAIN, *IMPLIED) and \
                not api.structs[name].opaque:
            found[name] = struct = api.structs[name]
            for field in struct.fields:
                if field.role != "hidden":
                    visit(field.base)

    for function in [*api.functions.values(), *api.structs["DioEntityType"].callbacks]:
        if function.lua or function.name not in api.functions:
            for value in (function.result, *function.parameters):
                visit(value.base)
    for names in [*notes["fields"].values(), ["DioCollider"]]:
        for name in names:
            visit(name)
    return [found[name] for name in sorted(found)]


def bound_constants(api: Api) -> list[Constant]:
    """The numbers of the headers that have something for Lua."""
    headers = {function.header for function in api.functions.values() if function.lua}
    return [constant for constant in api.constants.values()
            if constant.header in headers and not isinstance(constant.value, str)]


def type_constant(name: str) -> str:
    return f"TYPE_{snake(name).upper()}"


class Glue:
    def __init__(self, api: Api, notes: dict[str, Any]) -> None:
        self.api, self.notes = api, notes
        self.lines: list[str] = []
        self.lists: dict[str, str] = {}  # functions with the same values share one list
        self.thunks: set[str] = set()
        self.naming = ""  # what the next new list is named after

    def type_of(self, value: Value) -> str:
        base = value.base
        if value.role in ("canvas", "frame"):
            return f"TYPE_{value.role.upper()}"
        if base == "char":
            return "TYPE_TEXT" if value.stars else "TYPE_CHARS"
        if base in self.api.aliases and self.api.aliases[base].lua_only:
            return f"TYPE_{STACK_PLACES.get(base, 'ANY')}"
        known = {**PLAIN, **HANDLES, **IMPLIED}.get(base)
        return f"TYPE_{known}" if known else type_constant(base)

    def row(self, value: Value, *more: str) -> str:
        role = "made" if value.owner == "caller" else \
            "implied" if value.role in ("error", "canvas", "frame") else value.role
        parts = [f'"{value.name}"', self.type_of(value), f"ROLE_{role.upper()}" * bool(role), *more]
        return "{" + ", ".join(filter(None, parts)) + "}"

    def values(self, values: list[Value]) -> str:
        rows = []
        for value in values:
            fallback = FALLBACKS.get(value.default, value.default)
            given = bool(value.default) and is_given(value)
            rows.append(self.row(value, ".optional = true" * given,
                                 f".fallback = {fallback}" * (given and bool(fallback))))
        text = ", ".join([*rows, "{0}"])
        if text not in self.lists:
            self.lists[text] = name = f"values_{self.naming}"
            self.lines.append(f"static const ApiValue {name}[] = {{{text}}};")
        return self.lists[text]

    def by_address(self, value: Value) -> bool:
        """Whether the glue's room for a value is what the function's pointer points to."""
        return bool(value.stars) and (
            value.role in ("list", "filled", "out", "changed", "changed_index", "result_count") or
            value.base not in (*HANDLES, *IMPLIED, "char"))

    def call(self, function: Function) -> str:
        """Writes a function's thunk and values, and gives their names."""
        ordered, result = in_lua_order(function), function.result
        name = function.name.removeprefix("dio_")
        self.naming = name + "_on" * (name in self.thunks)
        if name not in self.thunks:
            self.thunks.add(name)
            arguments = [f"v[{ordered.index(value) + 1}]" if self.by_address(value) else
                         f"V({ordered.index(value) + 1}, {value.type})"
                         for value in function.parameters]
            call = f"{function.name}({', '.join(arguments)})"
            if result.stars and result.role != "list" and self.by_address(result):
                call = f"POINTED({result.base}, {call})"
            if result.type != "void":
                pointed = call.startswith("POINTED")
                call = f"V(0, {result.base if pointed else result.type}) = {call}"
            self.lines.append(f"THUNK({name}, {call})")
        return f"call_{name}, {self.values([result, *ordered])}"

    def struct(self, struct: Struct) -> str:
        rows = []
        for field, after in zip(struct.fields, [*struct.fields[1:], struct.fields[0]]):
            if field.role not in ("hidden", "count"):
                counted = f".count_offset = offsetof({struct.name}, {after.name})"
                rows.append("    " + self.row(
                    field, f".offset = offsetof({struct.name}, {field.name})",
                    counted * (field.role == "list"),
                    f".length = {field.length}" * bool(field.length)) + ",")
        name = snake(struct.name)
        self.lines += [f"static const ApiValue {name}_fields[] = {{", *rows, "    {0}};"]
        makers = []
        for note in struct.constructors:
            function, _, key = note.partition(" if ")
            quoted = f'"{key}"' if key else "NULL"
            makers.append(f"{{{quoted}, {self.call(self.api.functions[function])}}}, ")
        made = f", .constructors = (const ApiConstructor[]){{{''.join(makers)}{{0}}}}"
        methods = ", .has_methods = true" * (struct.name[3:] in self.notes["records"])
        return f".fields = {name}_fields{made * bool(makers)}{methods}"

    def enum(self, enum: Enum) -> str:
        rows = "".join(f'{{"{name}", {constant}}}, ' for name, constant in choices(enum).items())
        table = f"{snake(enum.name)}_choices"
        self.lines.append(f"static const ApiConstant {table}[] = {{{rows}{{0}}}};")
        return f".choices = {table}"

    def entity_type(self) -> list[str]:
        rows, members = [], []
        for index, callback in enumerate(self.api.structs["DioEntityType"].callbacks):
            rest, self.naming = callback.parameters[1:], f"tell_{callback.name}"
            declared = ", ".join(f"{value.type} {value.name}" for value in callback.parameters)
            passed = "".join(f"{'&' * (not self.by_address(value))}{value.name}, "
                             for value in rest)
            body = f"dio_bind_tell(self, {index}, (const void *[]){{{passed}NULL}});"
            self.lines.append(f"static void tell_{callback.name}({declared}) {{ {body} }}")
            rows.append(f'    {{"{callback_name(callback)}", {self.values(rest)}}},')
            members.append(f"    .{callback.name} = tell_{callback.name},")
        return ["const ApiCallback dio_api_callbacks[] = {", *rows, "    {0}};",
                "const DioEntityType dio_api_entity_type = {", *members, "};"]

    def write(self) -> str:
        tables = ["const ApiFunction dio_api_functions[] = {"]
        for function in (form for f in self.api.functions.values() if f.lua for form in forms(f)):
            flags = ["CHANGES_GAME" * function.changes, "DRAW_ONLY" * function.draw_only,
                     "KEEPS_TEXTS" * function.keeps,
                     "TAKES_OVERRIDES" * takes_overrides(self.api, self.notes, function)]
            tables.append(f'    {{"{function.lua}", {self.call(function)}, '
                          f'{" | ".join(filter(None, flags)) or 0}}},')
        tables += ["    {0}};", "const ApiTypeInfo dio_api_types[TYPE_COUNT] = {", "KNOWN_TYPES"]
        for kind in bound_types(self.api, self.notes):
            details = self.enum(kind) if isinstance(kind, Enum) else self.struct(kind)
            tables.append(f'    [{type_constant(kind.name)}] = {{"{kind.name[3:]}", '
                          f"sizeof({kind.name}), {details}}},")
        tables += ["};", "const ApiConstant dio_api_constants[] = {"]
        tables += [f'    {{"{constant.name[4:]}", {constant.name}}},'
                   for constant in bound_constants(self.api)]
        tables += ["    {0}};", *self.entity_type()]
        return NOTICE + "\n".join(['#include "lua/bind/thunk.h"', *self.lines, *tables, ""])


def write_tables(api: Api, notes: dict[str, Any]) -> str:
    return Glue(api, notes).write()


def write_types(api: Api, notes: dict[str, Any]) -> str:
    rows = [f"    {type_constant(kind.name)}," for kind in bound_types(api, notes)]
    callbacks = ", ".join(f"CALLBACK_{callback.name.upper()}"
                          for callback in api.structs["DioEntityType"].callbacks)
    return f"{NOTICE}#pragma once\nenum {{ {callbacks}, CALLBACK_COUNT }};\n" + \
        " \\\n".join(["#define GENERATED_TYPES", *rows]) + "\n"
