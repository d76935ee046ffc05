"""Writes the table of docs/performance.md, and its plot, from the benchmark's CSV.

    build/diorama-bench --csv --simd avx2 --against b3b58a7 | python3 scripts/performance.py

Rows that the run left out keep their lines, so a part of the table can be measured again alone.
"""

import csv
import sys
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
HEADING = ("| Row | Threads | Diorama | Against | Theirs | Ratio | Target |\n"
           "|---|--:|--:|---|--:|--:|---|\n")
Row = dict[str, str]
Line = list[str]  # a row's cells in the page


def figure(text: str, unit: str) -> str:
    return f"{float(f'{float(text):.3g}'):g} {unit}" if text else ""


def verdict(row: Row) -> str:
    if not row["target"]:
        return ""
    met = float(row["ratio"]) >= float(row["target"])
    return f"{float(row['target']):.2g}x, {'met' if met else '**missed**'}"


def line_of(row: Row) -> Line:
    return [f"`{row['row']}`", row["threads"], figure(row["diorama"], row["unit"]),
            row["against"], figure(row["theirs"], row["unit"]),
            figure(row["ratio"], "x").replace(" ", ""), verdict(row)]


def merge(old: list[Line], new: list[Line]) -> list[Line]:
    """The new lines in their order, with each old row that they lack after the one it followed."""
    merged, measured, place = list(new), {tuple(line[:2]) for line in new}, 0
    for line in old:
        if tuple(line[:2]) in measured:
            place = 1 + max(i for i, other in enumerate(merged) if other[:2] == line[:2])
        else:
            merged.insert(place, line)
            place += 1
    return merged


def plot(lines: list[Line]) -> str:
    """A bar for each one-thread row against llvmpipe, with a mark at its target."""
    rows = [(name.strip("`"), float(ratio[:-1]), float(target.split("x")[0] or 0))
            for name, threads, _, against, _, ratio, target in lines
            if against == "llvmpipe" and threads == "1"]
    left, top, pitch = 200, 44, 22  # pixels
    scale = 480 / max(ratio for _, ratio, _ in rows)
    height = top + pitch * len(rows) + 10
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{height}" '
             'font-family="sans-serif" font-size="13" fill="#222">',
             '<rect width="100%" height="100%" fill="#fff"/>',
             f'<text x="{left}" y="24" font-weight="bold">'
             "Times as fast as llvmpipe, on one thread. A mark is a target.</text>"]
    for index, (name, ratio, target) in enumerate(rows):
        y = top + pitch * index
        parts += [f'<text x="{left - 8}" y="{y + 12}" text-anchor="end">'
                  f'{escape(name)}</text>',
                  f'<rect x="{left}" y="{y}" width="{ratio * scale:.0f}" height="16" '
                  f'fill="{"#5b9bd5" if ratio >= target else "#e08a3c"}"/>',
                  f'<text x="{left + max(ratio, target) * scale + 6:.0f}" y="{y + 12}">'
                  f"{ratio:.1f}</text>"]
        if target:
            parts.append(f'<rect x="{left + target * scale:.0f}" y="{y - 2}" '
                         'width="2" height="20"/>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    page = DOCS / "performance.md"
    before, rest = page.read_text().split(HEADING)
    table, after = rest.split("\n\n", 1)
    old = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
    lines = merge(old, [line_of(row) for row in csv.DictReader(sys.stdin)])
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    page.write_text(f"{before}{HEADING}{table}\n{after}")
    (DOCS / "images" / "performance.svg").write_text(plot(lines))


if __name__ == "__main__":
    main()
