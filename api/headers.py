"""Reads declarations, and the comments that go with them, from the headers."""

import ast
import re
from pathlib import Path
from typing import Any

from model import Alias, Api, Constant, Entry, Enum, Function, Struct, Value
from pycparser import CParser, c_ast, c_generator

BUILT_IN = "bool size_t int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t Call"
DECORATION = r"\b(DIO_API|DIO_\w+_FORMAT\b(\([^)]*\))?)"

# A field's comment, or its first sentence, ends with its default: "pixels: 0, none".
DEFAULT = re.compile(r"(?:^|: )((?:-?[\d.]+|true|false|white|all|none|left|top|NULL|INFINITY|"
                     r"DIO_\w+|\([-\d., ]+\)|\{[-\d., ]+\})(?:[,;] [^:.]*)?)(?=$|\. [A-Z])")


class Source:
    """A header's lines, each split into its code and its comment."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        lines = ["", *path.read_text().splitlines(), ""]  # numbered from 1
        self.code = [line.partition("//")[0] for line in lines]
        self.comments = ["" if "clang-format o" in line else
                         line.partition("//")[2].removeprefix(" ") for line in lines]
        self.alone = [line.lstrip().startswith("//") for line in lines]
        for n in range(1, len(lines)):  # a remark may run on beneath itself
            if self.alone[n] and self.code[n - 1].strip() and self.comments[n - 1] and \
                    len(self.code[n]) == len(self.code[n - 1]):
                self.comments[n - 1] += " " + self.comments[n].strip()
                self.comments[n], self.alone[n] = "", False
        self.sections = [n for n, comment in enumerate(self.comments) if comment.startswith("----")]

    def block(self, first: int) -> str:
        last = first
        while self.alone[last]:
            last += 1
        return "\n".join(self.comments[first:last]).removeprefix("---- ").strip("\n")

    def above(self, line: int) -> str:
        first = line
        while self.alone[first - 1]:
            first -= 1
        return "" if first in self.sections else self.block(first)

    def remark(self, line: int) -> str:
        """The comments beside a declaration, which may take several lines."""
        last = line
        while not re.search(r"[;{]|^#", self.code[last]) and last + 1 < len(self.code):
            last += 1
        return " ".join(text for text in self.comments[line:last + 1]
                        if text and not text.startswith("NOLINT"))

    def text(self) -> str:
        """What the parser can read: no comments, directives, attributes or C++."""
        code = re.sub(r"^#ifdef __cplusplus(?s:.*?)^#e.*|^#(.*\\\n)*.*",
                      lambda match: "\n" * match[0].count("\n"),
                      "\n".join(self.code[1:]), flags=re.MULTILINE)
        return f'# 1 "{self.name}"\n' + re.sub(DECORATION, "", code) + "\n"


def spell(node: Any) -> str:
    if isinstance(node, c_ast.PtrDecl):
        inner = spell(node.type)
        return inner + ("*" if inner.endswith("*") else " *") + " ".join(node.quals)
    if isinstance(node, c_ast.FuncDecl):
        return "callback"
    names = getattr(node.type, "names", None) or [node.type.name]
    return " ".join([*node.quals, *names])


def unparse(node: Any) -> str:
    return str(c_generator.CGenerator().visit(node))


class Reader:
    def __init__(self) -> None:
        self.api = Api()
        self.sources: dict[str, Source] = {}
        self.numbers: dict[str, int | float | str] = {}

    def evaluate(self, text: str) -> int | float | str | None:
        """The value of a constant expression, if it is one."""
        if text.startswith('"'):
            return str(ast.literal_eval(text))
        text = re.sub(r"\b(0x[\da-fA-F]+|[\d.e]+)[fu]?\b|\b[A-Z]\w+",
                      lambda match: match[1] or repr(self.numbers.get(match[0], "?")), text)
        if not re.fullmatch(r"[-+*/<|() .\dxa-fA-F]+", text):
            return None
        value: int | float = eval(text)  # nothing but digits and operators
        return value

    def place(self, name: str, node: Any) -> dict[str, Any]:
        source, line = self.sources[node.coord.file], node.coord.line
        follows = source.code[line - 1].rstrip().endswith(");")
        return {"name": name, "header": source.name, "line": line, "doc": source.above(line),
                "remark": source.remark(line), "follows": follows}

    def value(self, node: Any) -> Value:
        if isinstance(node.type, c_ast.ArrayDecl):
            return Value(node.name, spell(node.type.type), length=unparse(node.type.dim))
        return Value(node.name or "", spell(node.type))

    def function(self, name: str, node: Any, signature: Any) -> Function:
        parameters = [p for p in signature.args.params if not isinstance(p, c_ast.EllipsisParam)]
        return Function(**self.place(name, node), result=Value("", spell(signature.type)),
                        parameters=[self.value(p) for p in parameters if p.name],
                        variadic=len(parameters) < len(signature.args.params))

    def struct(self, node: Any, body: Any) -> None:
        struct = Struct(**self.place(body.name, body), opaque=not body.decls)
        for member in body.decls or []:
            source, line = self.sources[node.coord.file], member.coord.line
            value = self.value(member)
            value.doc = source.remark(line) or source.above(line).replace("\n", " ")
            if default := DEFAULT.search(value.doc):
                value.doc, value.default = DEFAULT.sub("", value.doc, 1).lstrip(". "), default[1]
            struct.fields.append(value)
            if value.base == "callback":
                struct.callbacks.append(self.function(member.name, member, member.type.type))
        if body.decls or body.name not in self.api.structs:
            self.api.structs[body.name] = struct

    def enum(self, body: Any) -> None:
        values, number = [], -1
        source = self.sources[body.coord.file]
        for member in body.values.enumerators:
            given = self.evaluate(unparse(member.value)) if member.value else number + 1
            assert isinstance(given, int), f"{member.name} has a value that cannot be worked out"
            self.numbers[member.name] = number = given
            values.append(Constant(member.name, "", value=number,
                                   remark=source.comments[member.coord.line]))
        if body.name:
            self.api.enums[body.name] = Enum(**self.place(body.name, body), values=values)
            return
        for constant in values:
            constant.header, constant.line = source.name, body.coord.line
            self.api.constants[constant.name] = constant
        values[0].doc = source.above(body.coord.line)

    def declaration(self, node: Any) -> None:
        inner = node.type.type if isinstance(node.type, c_ast.TypeDecl) else node.type
        if isinstance(inner, c_ast.FuncDecl):
            kind = self.api.callbacks if isinstance(node, c_ast.Typedef) else self.api.functions
            kind[node.name] = self.function(node.name, node, inner)
        elif isinstance(inner, c_ast.Struct):
            self.struct(node, inner)
        elif isinstance(inner, c_ast.Enum):
            self.enum(inner)
        else:
            self.api.aliases[node.name] = Alias(**self.place(node.name, node),
                                                type=spell(node.type))

    def include(self, path: Path, folder: Path) -> None:
        """Adds a header after those that it includes."""
        if path.name in self.sources:
            return
        source = Source(path)
        for name in re.findall(r"#include <diorama/(.*)>", path.read_text()):
            self.include(folder / name, folder)
        self.sources[source.name] = source
        self.api.headers[source.name] = source.block(1)
        for line, code in enumerate(source.code):
            macro = re.match(r"#define (DIO_\w+) +(\S.*)", code)
            if macro and (value := self.evaluate(macro[2].strip())) is not None:
                self.numbers[macro[1]] = value
                self.api.constants[macro[1]] = Constant(
                    macro[1], source.name, line, doc=source.above(line),
                    remark=source.remark(line), value=value)


def entries(api: Api, header: str) -> list[Entry]:
    """All that a header declares, in its order."""
    every = [*api.constants.values(), *api.aliases.values(), *api.enums.values(),
             *api.structs.values(), *api.callbacks.values(), *api.functions.values()]
    return sorted((entry for entry in every if entry.header == header), key=lambda e: e.line)


def read(folder: Path, extras: Path) -> Api:
    reader = Reader()
    for path in [*sorted(folder.glob("*.h")), extras]:
        reader.include(path, folder)
    known = "".join(f"typedef int {name};\n" for name in BUILT_IN.split())
    unit = CParser().parse(known + "".join(source.text() for source in reader.sources.values()))
    for node in unit.ext[len(BUILT_IN.split()):]:
        reader.declaration(node)
    for source in reader.sources.values():
        for line in source.sections:
            for entry in [e for e in entries(reader.api, source.name) if e.line > line][:1]:
                entry.section = source.block(line)
    return reader.api
