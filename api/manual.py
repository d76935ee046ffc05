"""Writes the manual's reference, and definitions for the Lua language server."""

import re
from textwrap import dedent
from typing import Any

import glue
from describe import HANDLES, is_given
from headers import entries
from model import Alias, Api, Constant, Entry, Enum, Function, Struct, Value

NOTICE = "Written by api/generate.py from the headers: do not edit."
GIVEN = {"DioVec2": "Vector", "DioVec3": "Vector", "DioColor": "Color", "DioWorld": "World|Scene",
         "DioImage": "Image|Texture|string",
         **{f"Dio{name}": f"{name}|string" for name in ("Texture", "Sheet", "Font", "Level")}}
TYPES = {"bool": "boolean", "float": "number", "double": "number", "char": "string",
         "DioVec2": "vec", "DioVec3": "vec", "DioColor": "number[]", "DioId": "Object",
         "DioEntityId": "Entity", "DioTimerId": "Timer", "DioState": "StateOptions",
         "DioSettings": "SettingsFields", "DioMenuStyle": "MenuStyleFields"}

INTRODUCTION = """\
# Reference

Every function, struct and default, for C and for Lua. In C, `#include <diorama/diorama.h>`. For
Lua, start with [Games in Lua](lua.md).

- x runs east, y south and z up, in cells. Angles are degrees, and 90 is north.
- In C, a call that can fail returns `NULL`, 0 or `false`, and fills in its last argument, a
  `DioError *` that may be `NULL`. In Lua it raises an error.
- A function with a struct's name, such as `dio_light`, gives one with its defaults filled in. In
  Lua a table need only have the fields that differ. A field with no default shown is zero or none,
  unless that function takes it.
- Whatever `NULL` or 0 a call hands out can be handed back: the next call does nothing, or fails
  with a message. In Lua they are `nil`.
- Ids are never used again, and each knows its kind. A call on something removed does nothing.
- In Lua, a function marked *not in draw* changes the game, and one marked *only in draw* is about
  the screen or this machine. Either is an error elsewhere.
"""


def one_line(text: str) -> str:
    return " ".join(text.split())


def as_markdown(comment: str) -> str:
    """A comment's indented lines are code."""
    text = re.sub(r"(?m)(?:^    .*\n?)+",
                  lambda code: f"\n```c\n{dedent(code[0]).rstrip()}\n```\n\n", comment)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def cell(text: str) -> str:
    return one_line(text).replace("|", "\\|")


def counting(function: Function) -> str:
    return " ".join(f"In Lua, `{value.name}` counts from 1." for value in function.parameters
                    if value.role.endswith("index"))


def anchor(function: Function) -> str:
    return re.sub(r"[.:]", "", function.lua.lower()) if function.lua_only else function.name


class Manual:
    def __init__(self, api: Api, notes: dict[str, Any]) -> None:
        self.api, self.notes = api, notes
        self.bound = {kind.name: kind for kind in glue.bound_types(api, notes)}
        self.functions = [form for f in api.functions.values() if f.lua for form in glue.forms(f)]
        self.originals = {f.replaced_by: f for f in api.functions.values() if f.replaced_by}
        self.lua_words = {"NULL": "nil", "INFINITY": "math.huge"}
        for function in api.functions.values():
            twin = api.functions.get(function.replaced_by, function)
            self.lua_words[function.name] = twin.lua or function.name
        for enum in api.enums.values():
            self.lua_words |= {name: f'"{word}"' for word, name in glue.choices(enum).items()}
        self.lua_words |= {c.name: f"dio.{c.name[4:]}" for c in glue.bound_constants(api)}

    # ---- Lua's view of the API

    def in_lua(self, text: str) -> str:
        text = re.sub(r"(?::\n+)?(?:^    .*\n?)+", ".", text, flags=re.MULTILINE)  # examples in C
        return re.sub(r"\w+", lambda word: self.lua_words.get(word[0], word[0]), text)

    def lua_type(self, value: Value, given: bool) -> str:
        base, alias = value.base, self.api.aliases.get(value.base)
        if base == "DioProperty":
            return "table<string, string>"
        name = "Image" if value.role == "target" else \
            alias.remark if alias and alias.lua_only else \
            given and GIVEN.get(base) or TYPES.get(base) or \
            (base[3:] if base[0].isupper() else "integer")
        if value.role in ("list", "filled") or value.length and base != "char":
            return f"({name})[]" if "|" in name else f"{name}[]"
        return name

    def parameters(self, function: Function) -> list[tuple[str, str, str]]:
        """Each one's name, type and default."""
        found = [("..." if value.base == "LuaRest" else value.name,
                  self.lua_type(value, True).replace("...", "any"), value.default)
                 for value in glue.in_lua_order(function) if is_given(value)]
        if glue.takes_overrides(self.api, self.notes, function):
            found.append(("fields", function.result.base[3:], "nil"))
        return found[":" in function.lua:]

    def results(self, function: Function) -> list[str]:
        result, roles = function.result, [value.role for value in function.parameters]
        found = [self.lua_type(value, False) for value in function.parameters
                 if value.role.startswith("changed") and value.base not in self.api.structs]
        may_be_nil = result.owner == "engine" and result.role != "list" or \
            result.base == "DioId" and "error" not in roles
        if "filled" in roles:
            found.append(self.lua_type(function.parameters[roles.index("filled")], False))
        elif result.type != "void" and \
                not (result.type == "bool" and {"out", "error"} & set(roles)):
            found += (self.lua_type(result, False) + "?" * may_be_nil).split(", ")
        return found + [self.lua_type(value, False) + "?" * (result.type == "bool")
                        for value in function.parameters if value.role == "out"]

    def fields(self, struct: Struct) -> list[Value]:
        shown = [field for field in struct.fields if field.role not in ("hidden", "count")]
        return shown + [inner for field in shown if field.role == "inline"
                        for inner in self.api.structs[field.base].fields
                        if inner.name not in [outer.name for outer in shown]]

    def doc_of(self, function: Function) -> str:
        group = entries(self.api, function.header)
        index = [entry.name for entry in group].index(function.name)
        while group[index].follows and not group[index].doc and index:
            index -= 1
        return "\n".join(filter(None, [group[index].doc, function.remark, counting(function)]))

    # ---- The reference

    def lua_signature(self, function: Function) -> str:
        parameters = ", ".join(
            f"{name}: {kind}" + ("?" if default == "nil" else f" = {default}" if default else "")
            for name, kind, default in self.parameters(function))
        results = ", ".join(self.results(function))
        place = "  -- not in draw" * function.changes + "  -- only in draw" * function.draw_only
        return f"{function.lua}({parameters})" + f": {results}" * bool(results) + place

    def c_signature(self, function: Function) -> str:
        def declared(value: Value, name: str) -> str:
            return value.type + " " * (not value.type.endswith("*")) + name

        parameters = [declared(value, value.name) for value in function.parameters]
        listed = ", ".join(parameters + ["..."] * function.variadic) or "void"
        remark = f" // {function.remark}" * bool(function.remark)
        return f"{declared(function.result, function.name)}({listed});{remark}"

    def function_group(self, group: list[Function]) -> list[str]:
        """Functions that share a comment."""
        in_c = [function for function in group if not function.lua_only]
        twins = [self.api.functions[f.replaced_by] for f in group if f.replaced_by]
        in_lua = [form for f in [*group, *twins] if f.lua for form in glue.forms(f)]
        names = [f.lua if f.lua_only else f.name for f in group]
        lines = [f"### {names[0]}" + "".join(f'<a id="{anchor(f)}"></a>, {name}' for f, name
                                             in zip(group[1:], names[1:]))]
        if group[1:]:
            lines[0] = f'<a id="{anchor(group[0])}"></a>\n\n' + lines[0]
        for language, code in (("c", map(self.c_signature, in_c)),
                               ("lua", map(self.lua_signature, in_lua))):
            if text := "\n".join(code):
                lines.append(f"```{language}\n{text}\n```")
        lines.append(as_markdown(group[0].doc))
        lines += [f"In Lua: {as_markdown(doc)}" for doc in
                  dict.fromkeys(self.doc_of(twin) for twin in twins)]
        lines += dict.fromkeys(filter(None, map(counting, in_lua)))
        for reason in dict.fromkeys(f.left_out for f in group if f.left_out):
            which = [f"`{f.name}`" for f in group if f.left_out == reason]
            lines.append(f"Not in Lua{f' ({chr(32).join(which)})' * bool(in_lua)}. {reason}.")
        return lines

    def struct_table(self, struct: Struct) -> str:
        is_bound = struct.name in self.bound
        rows = ["| Field | C | Lua | Default | |", "|---|---|---|---|---|"]
        callbacks = {callback.name: callback for callback in struct.callbacks}
        for field in self.fields(struct) if struct.lua_only else struct.fields:
            in_c = field.type + f"[{field.length}]" * bool(field.length)
            is_shown = is_bound and field.role not in ("hidden", "count")
            in_lua = self.lua_type(field, True) * is_shown
            if callback := callbacks.get(field.name):
                in_c = self.c_signature(callback).split(";")[0].replace(field.name + "(", "(", 1)
                names = ", ".join(value.name for value in callback.parameters[1:])
                in_lua = f"Type:{glue.callback_name(callback)}({names})" * (
                    struct.name == "DioEntityType")
            columns = [f"`{field.name}`", f"`{in_c}`" * (not struct.lua_only),
                       f"`{in_lua}`" * bool(in_lua), field.default,
                       "Only to read. " * (field.role == "read_only") + field.doc]
            rows.append("| " + " | ".join(map(cell, columns)) + " |")
        return "\n".join(rows)

    def declaration(self, entry: Entry) -> list[str]:
        lines = [f"### {entry.name.removeprefix('Lua')}", as_markdown(entry.doc)]
        if isinstance(entry, Struct) and entry.fields:
            lines.append(self.struct_table(entry))
        elif isinstance(entry, Enum):
            words = {name: f'`"{word}"`{", or nil as a result" * (word == "none")}' *
                     (entry.name in self.bound)
                     for word, name in glue.choices(entry).items()}
            lines.append("\n".join(["| C | Lua | |", "|---|---|---|", *(
                f"| `{value.name}` | {words.get(value.name, '')} | {cell(value.remark)} |"
                for value in entry.values)]))
        elif isinstance(entry, Alias):
            lines.append(f"A `{entry.type}`. {entry.remark}".strip())
        elif isinstance(entry, Function):
            lines.insert(1, f"```c\ntypedef {self.c_signature(entry)}\n```")
        return lines if any(lines[1:]) else []

    def page(self, header: str) -> str:
        lines = [f"<!-- {NOTICE} -->\n# {header}", as_markdown(self.api.headers[header])]
        found = [entry for entry in entries(self.api, header) if entry.name not in self.originals
                 and not (isinstance(entry, Alias) and entry.lua_only)]
        if constants := [entry for entry in found if isinstance(entry, Constant)]:
            lines.append("\n".join(["| C | Lua | Value | |", "|---|---|---|---|", *(
                f"| `{c.name}` | {f'`dio.{c.name[4:]}`' * (c.name in self.lua_words)}"
                f" | {c.value} | {cell(f'{c.doc} {c.remark}')} |" for c in constants)]))
        groups: list[list[Entry]] = []
        for entry in found:
            joins = entry.follows and not entry.doc and entry.name in self.api.functions
            if joins and groups and groups[-1][0].name in self.api.functions:
                groups[-1].append(entry)
            else:
                groups.append([entry])
        in_extras = False
        for first, *rest in groups:
            if getattr(first, "lua_only", False) and not in_extras:
                lines.append("## Only in Lua")
                in_extras = True
            elif first.section:
                title, text = (re.split(r"(?<=\w)[.:]\s", first.section, 1) + [""])[:2]
                lines += [f"## {one_line(title).rstrip('.')}",
                          as_markdown(text[:1].upper() + text[1:])]
            if first.name in self.api.functions:
                lines += self.function_group([self.api.functions[e.name] for e in (first, *rest)])
            elif not isinstance(first, Constant):
                lines += self.declaration(first)
        return "\n\n".join(filter(None, lines)) + "\n"

    def index(self) -> str:
        lines = [f"<!-- {NOTICE} -->", INTRODUCTION, "## By header\n\n| Header | |\n|---|---|"]
        for header, doc in sorted(self.api.headers.items()):
            summary = re.split(r"(?<=\.)\s|\n\n", doc)[0]
            lines.append(f"| [{header}](reference/{header[:-2]}.md) | {cell(summary)} |")
        homes: dict[str, list[str]] = {}
        for function in sorted(self.functions, key=lambda f: f.lua):
            home, name = re.split(r"[.:](?=\w+$)", function.lua)
            shown = self.originals.get(function.name, self.api.functions[function.name])
            homes.setdefault(home, []).append(
                f"[{name}](reference/{shown.header[:-2]}.md#{anchor(shown)})")
        lines += ["", "## By name in Lua", "", "A Scene has the methods and fields of a World too."]
        for home in sorted(homes, key=lambda name: (name[0].isupper(), name)):
            lines += ["", f"**{home}**: " + " ".join(homes[home])]
        return "\n".join(lines) + "\n"

    # ---- Definitions

    def annotate_type(self, kind: Enum | Struct) -> list[str]:
        name = TYPES.get(kind.name, kind.name[3:])
        lines = [f"---{line}" for line in self.in_lua(kind.doc).splitlines()]
        if isinstance(kind, Enum):
            return [*lines, f"---@alias {name} " + "|".join(f'"{w}"' for w in glue.choices(kind))]
        lines.append(f"---@class {name}")
        is_options = bool(kind.constructors) or kind.name in ("LuaGame", "DioState", "DioAction")
        for field in self.fields(kind):
            default = f" (default {field.default})" * bool(field.default)
            lines.append(f"---@field {field.name}{'?' * is_options} "
                         f"{self.lua_type(field, is_options and 'Vec' not in field.base)} "
                         f"{self.in_lua(field.doc + default)}".rstrip())
        return lines

    def annotate_function(self, function: Function) -> list[str]:
        parameters = self.parameters(function)
        return [*(f"---{line}" for line in self.in_lua(self.doc_of(function)).splitlines()),
                *(f"---@param {name}{'?' * bool(default)} {kind}" +
                  f" default {default}" * (default not in ("", "nil"))
                  for name, kind, default in parameters),
                *(f"---@return {kind}" for kind in self.results(function)),
                f"function {'dio.' * (':' in function.lua)}{function.lua}"
                f"({', '.join(name for name, _, _ in parameters)}) end"]

    def definitions(self, language: str) -> str:
        head, _, body = language.split("\n", 2)
        parts = [[head, f"-- {NOTICE}", body.rstrip()]]
        parts += [self.annotate_type(kind) for kind in self.bound.values()]
        callbacks = self.api.structs["DioEntityType"].callbacks
        parts.append(["---From `dio.entity`. It also holds the methods and values that its "
                      "entities share.", "---@class EntityType: Entity", *(
                          f"---@field {glue.callback_name(callback)}? fun(" + ", ".join(
                              f"{value.name}: {self.lua_type(value, False)}"
                              for value in callback.parameters) + f") {callback.remark}".rstrip()
                          for callback in callbacks)])
        homes = {re.split(r"[.:](?=\w+$)", function.lua)[0] for function in self.functions}
        for home in sorted(homes - {"dio"}):
            if home.startswith("dio."):
                parts.append([f"{home} = {{}}"])
                continue
            bases = [name[3:] for name in self.notes["fields"].get(home, []) if name[3:] != home]
            is_handle = f"Dio{home}" in HANDLES or home in ("Object", "Timer")
            parts.append([f"---@class {home}" + f": {', '.join(bases)}" * bool(bases),
                          *["---@field removed boolean"] * (is_handle and home != "Entity"),
                          f"dio.{home} = {{}}"])
        parts.append(["---@type MenuStyle", "dio.menu.style = nil"])
        parts.append([f"dio.{c.name[4:]} = {c.value}" for c in glue.bound_constants(self.api)])
        parts += [self.annotate_function(function) for function in self.functions]
        return "\n\n".join("\n".join(part) for part in parts) + "\n"


def write(api: Api, notes: dict[str, Any], language: str) -> dict[str, str]:
    manual = Manual(api, notes)
    return {"api/definitions/dio.lua": manual.definitions(language),
            "docs/reference.md": manual.index(),
            **{f"docs/reference/{header[:-2]}.md": manual.page(header) for header in api.headers}}
