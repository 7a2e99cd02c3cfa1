#!/usr/bin/env python3
"""Rewrites the tables of docs/performance.md from `ferry-bench --csv`.

A table stands between `<!-- bench KIND PATTERN... -->` and `<!-- end -->`. It holds the cases on
that kind of device whose names match the shell patterns, in the order of the patterns. Every case
must be in some table, so that no miss goes unpublished. The tables of a kind that was not measured
stay as they are. The GPU's `loops/` cases take two runs, and have the kind `loops`.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from bench_csv import ReportError, Row, fastest, read_rows

TABLE = re.compile(r"(<!-- bench (\w+)\s([^>]*)-->\n).*?(<!-- end -->)", re.DOTALL)
TITLES = ["Case", "Ferry", "Peer", "Its time", "Ratio", "Target", "Plain OpenMP"]
RULES = ["---", "---:", "---", "---:", "---", "---", "---:"]


def lines_of(rows: list[Row]) -> Iterator[list[str]]:
    """A line for each peer of one case. Plain OpenMP with no target goes in the last column."""
    compared = [row for row in rows if row.target or not row.is_plain_openmp] or rows
    openmp = fastest(row for row in rows if row not in compared)
    for row in compared:
        target = row.target.replace(">=", "≥").replace("<=", "≤")
        yield [
            f"`{row.case}`",
            row.ferry_us,
            row.peer,
            row.peer_us,
            f"{row.ratio_of} {row.ratio}".strip(),
            f"{target}, **missed**" if row.verdict == "MISSED" else target,
            openmp.peer_us if openmp else "",
        ]


def format_table(cases: list[list[Row]]) -> str:
    body = [line for rows in cases for line in lines_of(rows)]
    columns = len(TITLES) if any(line[-1] for line in body) else len(TITLES) - 1
    return "".join(
        "|" + "".join(f" {cell} |" if cell else " |" for cell in line[:columns]) + "\n"
        for line in (TITLES, RULES, *body)
    )


def is_loop(row: Row) -> bool:
    return row.kind == "gpu" and row.case.startswith("loops/")


def loop_rows(with_ferry: list[Row], without: list[Row]) -> list[Row]:
    """Ferry's side of the second run is the first one's plain OpenMP."""
    plain = {
        row.case: replace(row, peer="OpenMP", peer_us=row.ferry_us, target="") for row in without
    }
    loops = [row for row in with_ferry if is_loop(row)]
    peers = [plain[case] for case in dict.fromkeys(row.case for row in loops) if case in plain]
    return [replace(row, kind="loops") for row in loops + peers]


def rewrite(page: str, rows: list[Row]) -> str:
    if not any(row.target for row in rows):
        raise ReportError("no case has a target; run the benchmark without --quick")
    measured: dict[str, dict[str, list[Row]]] = {}
    for row in rows:
        measured.setdefault(row.kind, {}).setdefault(row.case, []).append(row)
    unplaced = {(row.kind, row.case) for row in rows}

    def fill(table: re.Match[str]) -> str:
        start, kind, patterns, end = table.groups()
        if kind not in measured:
            return table[0]
        chosen: dict[str, list[Row]] = {}
        for pattern in patterns.split():
            found = {
                case: own for case, own in measured[kind].items() if fnmatchcase(case, pattern)
            }
            if not found:
                raise ReportError(f"no case on the {kind} matches {pattern}; run all cases")
            chosen |= found
        unplaced.difference_update((kind, case) for case in chosen)
        return f"{start}\n{format_table(list(chosen.values()))}\n{end}"

    page = TABLE.sub(fill, page)
    if unplaced:
        names = ", ".join(f"{kind} {case}" for kind, case in sorted(unplaced))
        raise ReportError(f"these are in no table, so add a pattern for them: {names}")
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path, nargs="*")
    parser.add_argument("--loops", type=Path, nargs=2, metavar=("WITH_FERRY", "WITHOUT"))
    default = Path(__file__).resolve().parents[1] / "docs/performance.md"
    parser.add_argument("--page", type=Path, default=default, help="by default docs/performance.md")
    options = parser.parse_args()
    try:
        rows = [row for row in read_rows(options.csv) if not is_loop(row)]
        if options.loops:
            rows += loop_rows(*(read_rows([path]) for path in options.loops))
        page = rewrite(options.page.read_text(encoding="utf-8"), rows)
        options.page.write_text(page, encoding="utf-8")
    except (ReportError, OSError) as error:
        sys.exit(f"tables.py: {error}")


if __name__ == "__main__":
    main()
