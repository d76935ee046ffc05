"""Packs a game that emscripten has linked, and its data, into one web page."""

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    for path in "script", "data", "page":
        parser.add_argument(path, type=Path)
    parser.add_argument("--licences", default="")
    parser.add_argument("--exclude", nargs="*", default=[])
    args = parser.parse_args()

    files = {"program": args.script.with_suffix(".wasm").read_bytes()}
    for file in walk(args.data, args.exclude):
        files[f"/data/{args.name}/{file.relative_to(args.data).as_posix()}"] = file.read_bytes()
    script = "\n".join(path.read_text(encoding="utf-8") for path in [*SCRIPTS, args.script])
    parts = {"NAME": html.escape(str(args.name)), "ARCHIVE": archive(files),
             "SCRIPT": in_script(script), "LICENCES": in_script(licences(args.licences))}
    template = (HERE / "page.html").read_text(encoding="utf-8")
    args.page.write_text(re.sub("@([A-Z]+)@", lambda match: parts[match[1]], template),
                         encoding="utf-8")


if __name__ == "__main__":
    main()
