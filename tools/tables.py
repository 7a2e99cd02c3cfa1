#!/usr/bin/env python3
"""Rewrites the tables of docs/performance.md from `ferry-bench --csv`, and then its summary.

A table holds the cases on its kind of device whose names match its shell patterns, in the order of
the patterns. Every case must be in some table, so that no miss goes unpublished. A table of which
no case was measured stays as it is.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from bench_csv import ReportError, Row, fastest, read_rows
from bench_page import MODEL, PAGE, TABLE, Line, format_table, lines_in
from bench_summary import KINDS, with_summary


def line_of(rows: list[Row]) -> Line:
    """Plain OpenMP on a GPU has a column of its own, unless it is the only peer."""
    peer = fastest(row for row in rows if not row.is_plain_openmp)
    openmp = fastest(row for row in rows if row.is_plain_openmp)
    if peer is None:
        peer, openmp = openmp, None
    if peer is None:
        return Line(rows[0].case, rows[0].ferry_us)
    openmp_us = openmp.peer_us if openmp else ""
    return Line(peer.case, peer.ferry_us, peer.peer, peer.peer_us, f"{peer.speed:.3f}", openmp_us)


def lines_of(rows: list[Row]) -> list[Line]:
    """A slower peer on a GPU gets a further line, without Ferry's time, if it has a target."""
    first = line_of(rows)
    slower = (
        row
        for row in rows
        if row.kind == "gpu" and row.target and not row.is_plain_openmp and row.peer != first.peer
    )
    return [
        first,
        *(Line(row.case, "", row.peer, row.peer_us, f"{row.speed:.3f}") for row in slower),
    ]


def is_loop(row: Row) -> bool:
    return row.kind == "gpu" and row.case.startswith("loops/")


def loop_rows(with_ferry: list[Row], without: list[Row]) -> list[Row]:
    """The GPU's `loops/` cases take two runs: Ferry's side of the second is plain OpenMP."""
    plain = {
        row.case: replace(row, peer="OpenMP", peer_us=row.ferry_us)
        for row in without
        if is_loop(row)
    }
    loops = [row for row in with_ferry if is_loop(row)]
    cases = dict.fromkeys(row.case for row in loops)
    if lacking := [case for case in cases if case not in plain]:
        raise ReportError(f"{lacking[0]} also needs a run with FERRY_REGIONS=openmp")
    return [replace(row, kind="loops") for row in loops + [plain[case] for case in cases]]


def rewrite(page: str, rows: list[Row]) -> str:
    if rows and not any(row.target for row in rows):
        raise ReportError("no case has a target; run the benchmark without --quick")
    measured: dict[tuple[str, str], list[Row]] = {}
    # A row without a time is a mean of others.
    for row in (row for row in rows if row.ferry_us):
        measured.setdefault((row.kind, row.case), []).append(row)
    unplaced = dict(measured)

    def fill(table: re.Match[str]) -> str:
        start, kind, patterns, _, end = table.groups()
        matches = {
            pattern: [key for key in measured if key[0] == kind and fnmatchcase(key[1], pattern)]
            for pattern in patterns.split()
        }
        if not any(matches.values()):
            return table[0]
        lines = []
        for pattern, keys in matches.items():
            if not keys:
                raise ReportError(f"no case on the {kind} matches {pattern}; run the whole table")
            lines += [
                line for key in keys if key in unplaced for line in lines_of(unplaced.pop(key))
            ]
        return f"{start}\n{format_table(lines)}\n{end}"

    page = TABLE.sub(fill, page)
    if unplaced:
        names = ", ".join(f"{kind} {case}" for kind, case in sorted(unplaced))
        raise ReportError(f"these are in no table, so add a pattern for them: {names}")
    models = {row.kind: row.model for row in rows}
    page = MODEL.sub(lambda name: name[1] + models.get(name[2], name[3]) + name[4], page)
    return with_summary(page)


def peers_in(page: str) -> dict[str, str]:
    return {f"{kind} {line.case}": line.peer for kind in KINDS for line in lines_in(page, kind)}


def losses(before: str, after: str) -> Iterator[str]:
    """A case that goes, or loses its peer, also leaves the summary and its list of misses."""
    peers = peers_in(after)
    for case, peer in sorted(peers_in(before).items()):
        if case not in peers:
            yield f"{case} was not measured, and has left its table"
        elif peer and not peers[case]:
            yield f"{case} has lost its peer, {peer}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path, nargs="*", help="on a GPU, with FERRY_REGIONS=openmp")
    parser.add_argument("--loops", type=Path, metavar="CSV", help="the GPU's loops/, without it")
    options = parser.parse_args()
    try:
        every = read_rows(options.csv)
        rows = [row for row in every if not is_loop(row)]
        if options.loops:
            rows += loop_rows(read_rows([options.loops]), every)
        before = PAGE.read_text(encoding="utf-8")
        after = rewrite(before, rows)
        PAGE.write_text(after, encoding="utf-8")
    except (ReportError, OSError) as error:
        sys.exit(f"tables.py: {error}")
    for loss in losses(before, after):
        print(f"tables.py: {loss}", file=sys.stderr)


if __name__ == "__main__":
    main()
