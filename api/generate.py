#!/usr/bin/env python3
"""Makes the API's description from the headers, and all that is made from the description."""

import argparse
import sys
import tomllib
from pathlib import Path

import glue
import headers
import manual
from describe import describe

ROOT = Path(__file__).resolve().parent.parent


def make() -> dict[str, str]:
    """The text of each file, by its path."""
    notes = tomllib.loads((ROOT / "api/notes.toml").read_text())
    api = headers.read(ROOT / "include/diorama", ROOT / "src/lua/bind/extras.h")
    if problems := describe(api, notes):
        sys.exit("\n".join(f"api/notes.toml: {problem}" for problem in problems))
    return {"api/diorama.json": api.to_json(),
            "src/lua/bind/generated/types.h": glue.write_types(api, notes),
            "src/lua/bind/generated/tables.c": glue.write_tables(api, notes),
            **manual.write(api, notes, (ROOT / "api/language.lua").read_text())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if stale")
    check = parser.parse_args().check
    files = {ROOT / name: text for name, text in make().items()}
    stale = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    stale += [path for path in (ROOT / "docs/reference").glob("*") if path not in files]
    if check and stale:
        sys.exit("\n".join(f"{path.relative_to(ROOT)} is stale: run api/generate.py"
                           for path in stale))
    for path in stale:
        path.parent.mkdir(exist_ok=True)
        if path in files:
            path.write_text(files[path])
        else:
            path.unlink()


if __name__ == "__main__":
    main()
