"""Reads the output of `ferry-bench --csv`."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

HEADER = (
    "device,model,case,ferry_us,ferry_gb_per_s,peer,peer_us,peer_gb_per_s,ratio_of,ratio,target,"
    "verdict"
)
DEVICES = ("gpu:", "cpu:", "host,")


class ReportError(Exception):
    """The measurements cannot be published as they are."""


@dataclass(frozen=True)
class Row:
    """Ferry beside one peer. Numbers keep the benchmark's digits, and are empty if it has none."""

    kind: str
    model: str
    case: str
    ferry_us: str
    peer: str
    peer_us: str
    ratio_of: str
    ratio: str
    target: str
    verdict: str

    @property
    def speed(self) -> float:
        """The peer's time over Ferry's."""
        return 1 / float(self.ratio) if self.ratio_of == "time" else float(self.ratio)

    @property
    def is_plain_openmp(self) -> bool:
        return self.kind in ("gpu", "loops") and self.peer.startswith("OpenMP")


def parse_row(line: str) -> Row:
    fields = next(csv.reader([line]))
    if len(fields) < len(HEADER.split(",")):
        raise ReportError(f"this row is cut short: {line}")
    # A peer's name may hold commas.
    device, model, case, ferry_us, _, *peer, peer_us, _, ratio_of, ratio, target, verdict = fields
    if "WRONG" in verdict:
        raise ReportError(f"{case} on {device} has a wrong result, so its times mean nothing")
    kind = device.partition(":")[0]
    return Row(
        kind, model, case, ferry_us, ",".join(peer), peer_us, ratio_of, ratio, target, verdict
    )


def read_rows(paths: Iterable[Path]) -> list[Row]:
    """Skips the notes that the benchmark prints on stderr, if a file has them too."""
    rows: dict[tuple[str, str, str], Row] = {}
    for path in paths:
        lines = path.read_text(encoding="utf-8").splitlines()
        if HEADER not in lines:
            raise ReportError(f"{path} lacks the header that `ferry-bench --csv` prints")
        for row in (parse_row(line) for line in lines if line.startswith(DEVICES)):
            if rows.setdefault((row.kind, row.case, row.peer), row) is not row:
                raise ReportError(f"{row.case} is there twice; give one run for each device kind")
    return list(rows.values())


def fastest(rows: Iterable[Row]) -> Row | None:
    """The row whose peer took the least time."""
    return min((row for row in rows if row.peer_us), key=lambda r: float(r.peer_us), default=None)
