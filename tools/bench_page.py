"""Reads and writes the measured tables of docs/performance.md.

A table stands between `<!-- bench KIND PATTERN... -->` and `<!-- end -->`, and a device's name
between `<!-- model KIND -->` and `<!-- end -->`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs/performance.md"
TABLE = re.compile(r"(<!-- bench (\w+)\s([^>]*)-->\n)(.*?)(<!-- end -->)", re.DOTALL)
MODEL = re.compile(r"(<!-- model (\w+) -->)(.*?)(<!-- end -->)")
TITLES = ["Case", "Ferry", "Peer", "Its time", "Speed", "Plain OpenMP"]
RULES = ["---", "---:", "---", "---:", "---:", "---:"]


@dataclass(frozen=True)
class Line:
    """One case beside its fastest peer. Numbers keep their digits, and are empty if unmeasured."""

    case: str
    ferry_us: str
    peer: str = ""
    peer_us: str = ""
    speed: str = ""
    openmp_us: str = ""

    @property
    def peer_has_one_thread(self) -> bool:
        return ", 1 thread" in self.peer


def markdown(rows: Iterable[Sequence[str]]) -> str:
    return "".join(
        "|" + "".join(f" {cell} |" if cell else " |" for cell in row) + "\n" for row in rows
    )


def format_table(lines: list[Line]) -> str:
    columns = len(TITLES) if any(line.openmp_us for line in lines) else len(TITLES) - 1
    body = [[f"`{line.case}`", *astuple(line)[1:]] for line in lines]
    return markdown(row[:columns] for row in (TITLES, RULES, *body))


def parse_table(text: str) -> list[Line]:
    rows = (row.split("|")[1:-1] for row in text.splitlines() if row.startswith("| `"))
    return [Line(*(cell.strip(" `") for cell in row)) for row in rows]


def lines_in(page: str, kind: str) -> list[Line]:
    """The first line of each case."""
    tables = (table[4] for table in TABLE.finditer(page) if table[2] == kind)
    return [line for table in tables for line in parse_table(table) if line.ferry_us]
