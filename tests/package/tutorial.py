"""Makes a tutorial's changes to a new game. Run as a program, it builds one in C after each step.

tutorial.py TUTORIAL.md GAME_FOLDER
"""
import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator


def side(block: str, marks: str) -> str:
    return "".join(line[1:] for line in block.splitlines(keepends=True) if line[0] in marks)


def apply(block: str, files: list[Path]) -> None:
    """A reader must be able to tell where a change goes, so it has to fit exactly one place."""
    old, new = side(block, " -"), side(block, " +")
    places = [file for file in files for _ in range(file.read_text("utf-8").count(old))]
    if len(places) != 1:
        sys.exit(f"this change fits {len(places)} places:\n{block}")
    places[0].write_text(places[0].read_text("utf-8").replace(old, new), "utf-8")


def follow(tutorial: Path, files: list[Path]) -> Iterator[None]:
    """Yields after each step that changes something."""
    for step in tutorial.read_text("utf-8").split("\n## "):
        blocks = re.findall(r"^```diff\n(.*?)^```", step, re.MULTILINE | re.DOTALL)
        for block in blocks:
            apply(block, files)
        if blocks:
            yield


def main(tutorial: Path, game: Path) -> None:
    for _ in follow(tutorial, [game / "src/main.c", game / "data/garden.tmx"]):
        subprocess.run(["cmake", "--build", game / "build"], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
