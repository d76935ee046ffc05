"""Packs a game that emscripten has linked, and its data, into one web page.

With no game it writes the runtime's page, whose name and archive `diorama export` fills in.
"""

import argparse
import base64
import gzip
import html
import json
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Iterator

HERE = Path(__file__).resolve().parent
SCRIPTS = [HERE / f"{name}.js"
           for name in ("page", "picture", "archive", "input", "grants", "sound", "storage")]


def walk(folder: Path, exclude: list[str]) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if not any(fnmatchcase(path.name, pattern) for pattern in exclude):
            yield from walk(path, exclude) if path.is_dir() else [path]


def archive(files: dict[str, bytes]) -> str:
    """A line of JSON with each path and size, then the contents; gzipped, in base 64."""
    index = json.dumps([(path, len(data)) for path, data in files.items()]).encode()
    return base64.b64encode(gzip.compress(b"".join([index, b"\n", *files.values()]),
                                          mtime=0)).decode()


def in_script(text: str) -> str:
    """Text that cannot end the script element that it stands in."""
    return re.sub(r"<(?=/script|!--)", r"\\x3c", text, flags=re.IGNORECASE)


def licences(folder: str) -> str:
    """The libraries' licences ask that copies carry them."""
    paths = [HERE.parents[2] / "LICENSE", *(sorted(Path(folder).glob("*")) if folder else [])]
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace") for path in paths)


def fill(script: Path, licence_folder: str, page: Path, **parts: str) -> None:
    """Writes the page. A mark for which there is no part stays as it is."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in [*SCRIPTS, script])
    parts.update(SCRIPT=in_script(text), LICENCES=in_script(licences(licence_folder)))
    template = (HERE / "page.html").read_text(encoding="utf-8")
    page.write_text(re.sub("@([A-Z]+)@", lambda match: parts.get(match[1], match[0]), template),
                    encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for path in "script", "page":
        parser.add_argument(path, type=Path)
    parser.add_argument("--game", nargs=2, metavar=("NAME", "DATA"))
    parser.add_argument("--licences", default="")
    parser.add_argument("--exclude", nargs="*", default=[])
    args = parser.parse_args()

    if not args.game:
        fill(args.script, args.licences, args.page)
        return
    name, data = args.game[0], Path(args.game[1])
    files = {"program": args.script.with_suffix(".wasm").read_bytes()}
    for file in walk(data, args.exclude):
        files[f"/data/{name}/{file.relative_to(data).as_posix()}"] = file.read_bytes()
    fill(args.script, args.licences, args.page, NAME=html.escape(name),
         ARCHIVE=archive(files))


if __name__ == "__main__":
    main()
