#!/usr/bin/env python3
"""Draws the README's chart from `ferry-bench --csv` on a GPU."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path

from bench_csv import ReportError, Row, fastest, read_rows

# Each case, and what the chart calls it.
HEADLINES = {
    "triad/f32/2^28": "Triad, 2²⁸ floats",
    "stencil3d/f32/2^28": "3-D stencil, 2²⁸ floats",
    "sum/f32/2^28": "Sum, 2²⁸ floats",
    "chain/stream/each-of/1000": "A chain of empty kernels",
    "heat/256x256/steps/1000": "Small heat steps, as a graph",
    "copy/pageable-up/2^28": "Upload of pageable memory",
    "block/device/2^12": "Copy of a matrix block",
    "matmul/f32/2^12": "Tiled matrix product",
    "scan/u32/2^28": "Scan, 2²⁸ integers",
    "select/u32/2^28": "Select, 2²⁸ integers",
    "sort/u32/2^28": "Sort, 2²⁸ keys",
    "sort/pairs/2^28": "Sort, 2²⁸ pairs",
    "histogram/f32/2^28": "Histogram, 2²⁸ floats",
    "exact/sum/f64/2^28": "Exact sum, beside a plain one",
}

WIDTH, MARGIN, TOP, BOTTOM = 760, 20, 92, 34
AXIS_LEFT, AXIS_WIDTH, AXIS_END = 250, 440, 2.0
BAR, BAR_GAP, ROW, VALUE_WIDTH = 13, 2, 38, 36

# It has a background of its own, since a page's theme need not be the one that the browser reports.
STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.title { font-size: 15px; font-weight: 600 }
.note { font-size: 11px; fill: #59636e }
.value { font-size: 12px }
.page { fill: #fff }
.grid { stroke: #d1d9e0 }
.par { stroke: #1f2328; stroke-dasharray: 4 3 }
.ferry { fill: #2f7fd8 }
.openmp { fill: #e08a1e }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .note { fill: #9198a1 }
  .page { fill: #0d1117 }
  .grid { stroke: #3d444d }
  .par { stroke: #f0f6fc }
}
"""


@dataclass(frozen=True)
class Speeds:
    """Speeds, with that of `peer` as 1."""

    title: str
    peer: str
    ferry: float
    openmp: float | None


def speeds_of(rows: list[Row], case: str) -> Speeds:
    own = [row for row in rows if row.kind == "gpu" and row.case == case]
    cuda = fastest(row for row in own if not row.is_plain_openmp)
    if cuda is None:
        raise ReportError(f"{case} has no CUDA peer on a GPU; run all cases in a build with nvcc")
    openmp = fastest(row for row in own if row.is_plain_openmp)
    time = float(cuda.peer_us)
    return Speeds(
        HEADLINES[case],
        "CUB" if cuda.peer.startswith("CUB") else "CUDA",
        time / float(cuda.ferry_us),
        time / float(openmp.peer_us) if openmp else None,
    )


def x_of(speed: float) -> float:
    return AXIS_LEFT + AXIS_WIDTH * min(speed, AXIS_END) / AXIS_END


def text(x: float, y: float, words: str, style: str = "label", anchor: str = "start") -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text class="{style}" {place}>{escape(words)}</text>'


def bar(left: float, right: float, y: float, style: str, tip: int = 0) -> str:
    outline = f"M{left:.1f} {y}H{right:.1f}l{tip} {BAR / 2}l{-tip} {BAR / 2}H{left:.1f}z"
    return f'<path class="{style}" d="{outline}"/>'


def rule(x: float, top: float, bottom: float, style: str) -> str:
    return f'<path class="{style}" d="M{x:.0f} {top}V{bottom}"/>'


def format_speed(speed: float) -> str:
    return f"{speed:.2f}" if speed >= 0.01 else "< 0.01"


def draw_row(speeds: Speeds, middle: float) -> tuple[list[str], list[str]]:
    """Its bars, and the text that goes over them. A bar that leaves the axis ends in a point."""
    bars = []
    labels = [
        text(MARGIN, middle - 1, speeds.title),
        text(MARGIN, middle + 12, f"beside {speeds.peer}", "note"),
    ]
    series = [("ferry", speeds.ferry)]
    if speeds.openmp is not None:
        series.append(("openmp", speeds.openmp))
    y = middle - (len(series) * (BAR + BAR_GAP) - BAR_GAP) / 2
    for style, speed in series:
        tip = 8 if speed > AXIS_END else 0
        bars.append(bar(AXIS_LEFT, x_of(speed), y, style, tip))
        # The line at 1 must not cross a number.
        left = x_of(1) if 0 < x_of(1) - x_of(speed) < VALUE_WIDTH else x_of(speed) + tip
        labels.append(text(left + 5, y + BAR - 2, format_speed(speed), "value"))
        y += BAR + BAR_GAP
    return bars, labels


def draw_legend() -> Iterator[str]:
    y = 48
    for x, style, name in (
        (MARGIN, "ferry", "Ferry"),
        (100, "openmp", "Plain OpenMP, if measured"),
    ):
        yield bar(x, x + BAR, y, style)
        yield text(x + BAR + 6, y + BAR - 2, name)
    yield text(x_of(1), TOP - 10, "CUDA or CUB", anchor="middle")


def draw(rows: list[Row]) -> str:
    headlines = [speeds_of(rows, case) for case in HEADLINES]
    model = next(row.model for row in rows if row.kind == "gpu")
    title = f"Speed on {model}, with CUDA's or CUB's as 1. Longer is faster."
    bottom = TOP + ROW * len(headlines)
    height = bottom + BOTTOM

    below = [f'<rect class="page" width="{WIDTH}" height="{height}" rx="6"/>']
    above = [rule(x_of(1), TOP - 4, bottom, "par"), text(MARGIN, 32, title, "title")]
    for tick in (half / 2 for half in range(int(2 * AXIS_END) + 1)):
        below.append(rule(x_of(tick), TOP, bottom, "grid"))
        below.append(text(x_of(tick), bottom + 16, f"{tick:g}", "note", "middle"))
    for i, speeds in enumerate(headlines):
        bars, labels = draw_row(speeds, TOP + ROW * (i + 0.5))
        below += bars
        above += labels
    size = f'width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">'
    head = [start, f"<title>{escape(title)}</title>", f"<style>{STYLE}</style>"]
    return "\n".join([*head, *below, *above, *draw_legend(), "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path, nargs="+")
    default = Path(__file__).resolve().parents[1] / "docs/speed.svg"
    parser.add_argument("--output", type=Path, default=default, help="by default docs/speed.svg")
    options = parser.parse_args()
    try:
        options.output.write_text(draw(read_rows(options.csv)), encoding="utf-8")
    except (ReportError, OSError) as error:
        sys.exit(f"chart.py: {error}")


if __name__ == "__main__":
    main()
