"""Works out the summary of docs/performance.md from that page's tables."""

import re
from itertools import pairwise
from statistics import geometric_mean, median

from bench_page import Line, lines_in, markdown

SUMMARY = re.compile(r"(<!-- summary -->\n).*?(<!-- end -->)", re.DOTALL)
KINDS = {"gpu": "GPU", "loops": "GPU, own loops", "host": "CPU"}
BANDS = [0, 0.5, 0.8, 0.9, 0.97, 1]


def least_speed(line: Line) -> float:
    """Ferry is also behind where only plain OpenMP is faster."""
    beside_openmp = float(line.openmp_us or "inf") / float(line.ferry_us)
    return min(float(line.speed), beside_openmp)


def summary_of(page: str) -> str:
    means = [["Device", "Cases", "Geometric mean", "Median"], ["---", "---:", "---:", "---:"]]
    behind = [["Device", "Speed", "Ferry is behind in, slowest first"], ["---", "---", "---"]]
    for kind, title in KINDS.items():
        lines = sorted((line for line in lines_in(page, kind) if line.speed), key=least_speed)
        if speeds := [float(line.speed) for line in lines if not line.peer_has_one_thread]:
            averages = (f"{average(speeds):.2f}" for average in (geometric_mean, median))
            means.append([title, str(len(speeds)), *averages])
        for low, high in pairwise(BANDS):
            if cases := [f"`{line.case}`" for line in lines if low <= least_speed(line) < high]:
                band = f"{low} to {high}" if low else f"below {high}"
                behind.append([title, band, ", ".join(cases)])
    return f"{markdown(means)}\n{markdown(behind)}"


def with_summary(page: str) -> str:
    return SUMMARY.sub(lambda found: f"{found[1]}\n{summary_of(page)}\n{found[2]}", page)
