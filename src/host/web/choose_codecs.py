"""Runs tools/choose_codecs.c on a game's data, and saves the table that it prints."""

import argparse
import subprocess
from pathlib import Path

from pack import walk


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for path in "node", "tool", "data", "table":
        parser.add_argument(path, type=Path)
    parser.add_argument("--exclude", nargs="*", default=[])
    args = parser.parse_args()

    table = subprocess.run([args.node, args.tool, *walk(args.data, args.exclude)],
                           stdout=subprocess.PIPE, check=True).stdout
    if not args.table.exists() or args.table.read_bytes() != table:  # or the game is linked again
        args.table.write_bytes(table)


if __name__ == "__main__":
    main()
