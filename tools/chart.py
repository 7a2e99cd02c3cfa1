#!/usr/bin/env python3
"""Draws the README's chart, docs/speed.svg, from the GPU's tables in docs/performance.md."""

import sys
from dataclasses import dataclass
from pathlib import Path

from bench_csv import ReportError
from bench_page import MODEL, PAGE, lines_in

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
AXIS_END, BAR = 2.0, 0.38
# Text stays text, and the same figures give the same file.
STYLE = {"svg.fonttype": "none", "svg.hashsalt": "ferry", "font.size": 9}


@dataclass(frozen=True)
class Speeds:
    """Speeds, with that of the peer as 1."""

    label: str
    ferry: float
    openmp: float | None


def headlines_in(page: str) -> list[Speeds]:
    lines = {line.case: line for line in lines_in(page, "gpu")}
    headlines = []
    for case, title in HEADLINES.items():
        line = lines.get(case)
        if line is None or not line.peer.upper().startswith("CU"):
            raise ReportError(f"{case} has no CUDA peer on a GPU; run it in a build with nvcc")
        peer = "CUB" if line.peer.startswith("CUB") else "CUDA"
        threads = ", up to 8 threads against 1" if line.peer_has_one_thread else ""
        openmp = float(line.peer_us) / float(line.openmp_us) if line.openmp_us else None
        headlines.append(Speeds(f"{title}\nbeside {peer}{threads}", float(line.speed), openmp))
    return headlines


def draw(headlines: list[Speeds], model: str, output: Path) -> None:
    # The rest of this file is tested without matplotlib.
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    ferry, openmp = [], []
    for row, speeds in enumerate(headlines):
        ferry.append((row if speeds.openmp is None else row - BAR / 2, speeds.ferry))
        if speeds.openmp is not None:
            openmp.append((row + BAR / 2, speeds.openmp))

    with rc_context(STYLE):
        figure = Figure(figsize=(8, 6.6), layout="constrained")
        axes = figure.subplots()
        for name, colour, bars in ("Ferry", "#2f7fd8", ferry), ("Plain OpenMP", "#e08a1e", openmp):
            widths = [min(speed, AXIS_END) for _, speed in bars]
            drawn = axes.barh([row for row, _ in bars], widths, BAR, color=colour, label=name)
            # A white box keeps the line at 1 from crossing a number.
            box = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
            axes.bar_label(drawn, [label_for(speed) for _, speed in bars], padding=3, bbox=box)
        axes.axvline(1, color="black", linestyle="--", linewidth=0.8)
        axes.set_yticks(range(len(headlines)), [speeds.label for speeds in headlines])
        axes.set_xticks([half / 2 for half in range(int(2 * AXIS_END) + 1)])
        axes.set(xlim=(0, AXIS_END), ylim=(len(headlines) - 0.5, -0.5))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="upper right", frameon=False)
        figure.suptitle(f"Speed on {model}, with CUDA's or CUB's as 1. Longer is faster.")
        figure.savefig(output, metadata={"Date": None})


def label_for(speed: float) -> str:
    if speed < 0.01:
        return "< 0.01"
    return f"→ {speed:.2f}" if speed > AXIS_END else f"{speed:.2f}"


def main() -> None:
    try:
        page = PAGE.read_text(encoding="utf-8")
        model = next(name[3] for name in MODEL.finditer(page) if name[2] == "gpu")
        draw(headlines_in(page), model, PAGE.with_name("speed.svg"))
    except (ReportError, OSError) as error:
        sys.exit(f"chart.py: {error}")


if __name__ == "__main__":
    main()
