"""Writes the table of docs/performance.md, and its plot, from the benchmark's CSV.

    build/diorama-bench --csv --seconds 2 | python3 scripts/performance.py
"""

import csv
import re
import sys
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
Row = dict[str, str]


def figure(text: str, unit: str) -> str:
    return f"{float(f'{float(text):.3g}'):g} {unit}" if text else ""


def verdict(row: Row) -> str:
    if not row["target"]:
        return ""
    met = float(row["ratio"]) >= float(row["target"])
    return f"{float(row['target']):.2g}x, {'met' if met else '**missed**'}"


def table(rows: list[Row]) -> str:
    lines = ["| Row | Threads | Diorama | Against | Theirs | Ratio | Target |",
             "|---|--:|--:|---|--:|--:|---|"]
    for row in rows:
        cells = [f"`{row['row']}`", row["threads"], figure(row["diorama"], row["unit"]),
                 row["against"], figure(row["theirs"], row["unit"]),
                 figure(row["ratio"], "x").replace(" ", ""), verdict(row)]
        lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines)


def plot(rows: list[Row]) -> str:
    """A bar for each one-thread row against llvmpipe, with a mark at its target."""
    rows = [row for row in rows if row["against"] == "llvmpipe" and row["threads"] == "1"]
    left, top, pitch = 200, 44, 22  # pixels
    scale = 480 / max(float(row["ratio"]) for row in rows)
    height = top + pitch * len(rows) + 10
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{height}" '
             'font-family="sans-serif" font-size="13" fill="#222">',
             '<rect width="100%" height="100%" fill="#fff"/>',
             f'<text x="{left}" y="24" font-weight="bold">'
             "Times as fast as llvmpipe, on one thread. A mark is a target.</text>"]
    for index, row in enumerate(rows):
        y, ratio, target = top + pitch * index, float(row["ratio"]), float(row["target"] or 0)
        parts += [f'<text x="{left - 8}" y="{y + 12}" text-anchor="end">'
                  f'{escape(row["row"])}</text>',
                  f'<rect x="{left}" y="{y}" width="{ratio * scale:.0f}" height="16" '
                  f'fill="{"#5b9bd5" if ratio >= target else "#e08a3c"}"/>',
                  f'<text x="{left + max(ratio, target) * scale + 6:.0f}" y="{y + 12}">'
                  f"{ratio:.1f}</text>"]
        if target:
            parts.append(f'<rect x="{left + target * scale:.0f}" y="{y - 2}" '
                         'width="2" height="20"/>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    rows = list(csv.DictReader(sys.stdin))
    page = DOCS / "performance.md"
    (DOCS / "images" / "performance.svg").write_text(plot(rows))
    page.write_text(re.sub(r"^\| Row \| Threads .*?(?=\n\n|\n\Z)", lambda _: table(rows),
                           page.read_text(), count=1, flags=re.S | re.M))


if __name__ == "__main__":
    main()
