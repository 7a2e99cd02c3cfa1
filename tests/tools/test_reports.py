"""The tables, the summary and the chart, from made-up times whose ratios are round."""

import tempfile
import unittest
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import chart
import tables
from bench_csv import HEADER, ReportError, Row, read_rows
from bench_page import PAGE as PUBLISHED

SUM = [
    'gpu:0,"A, B",sum/1,10.00,,CUB, plain,8.00,,time,1.250,<= 1.10,MISSED',
    'gpu:0,"A, B",sum/1,10.00,,CUDA,9.00,,speed,0.900,,',
    'gpu:0,"A, B",sum/1,10.00,,OpenMP target,40.00,,speed,4.000,,',
    'gpu:0,"A, B",sum/1,10.00,,OpenMP nowait,32.00,,speed,3.200,,',
]
SCAN = "gpu:0,A,scan/1,10.00,,CUB,20.00,,speed,2.000,>= 1.00,met"
PAGE = """On <!-- model gpu -->old<!-- end --> and <!-- model host -->H<!-- end -->
<!-- bench gpu sum/* -->
old
<!-- end -->
<!-- bench gpu scan/* copy/* -->
| `scan/0` | 1.00 | CUB | 5.00 | 5.000 |
<!-- end -->
<!-- bench host * -->
| `sum/2` | 4.00 | OpenMP | 1.00 | 0.250 |
<!-- end -->
"""


def read(*lines: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.csv")
        path.write_text("\n".join(["Device      gpu:0: a note", HEADER, *lines]))
        return read_rows([path])


def cases(page: str) -> list[str]:
    return [line for line in page.splitlines() if line.startswith("| `")]


def headlines(*lines: str) -> list[chart.Speeds]:
    rows = read(*(line.replace("sum/1", case) for case in chart.HEADLINES for line in lines))
    return chart.headlines_in(tables.rewrite("<!-- bench gpu * -->\n<!-- end -->", rows))


class ReportsTest(unittest.TestCase):
    def test_only_measured_tables_change(self) -> None:
        page = tables.rewrite(PAGE, read(*SUM))
        line = "| `sum/1` | 10.00 | CUB, plain | 8.00 | 0.800 | 32.00 |"
        self.assertEqual(cases(page), [line, *cases(PAGE)])
        self.assertIn("gpu -->A, B<!-- end --> and <!-- model host -->H<", page)
        self.assertNotIn("old", page)
        self.assertEqual(tables.rewrite(page, read(*SUM)), page)

    def test_a_slower_peer_with_a_target_is_shown_but_not_counted(self) -> None:
        rows = read(SUM[0], SUM[1].replace("0.900,,", "0.900,>= 1.00,MISSED"))
        page = tables.rewrite(f"{PAGE}<!-- summary -->\n<!-- end -->", rows)
        self.assertEqual(cases(page)[1], "| `sum/1` | | CUDA | 9.00 | 0.900 |")
        self.assertIn("| GPU | 2 | 2.00 | 2.90 |", page)

    def test_summary(self) -> None:
        more = [
            "gpu:0,A,sum/3,1.00,,CUB,2.00,,speed,2.000,,",
            "gpu:0,A,sum/3,1.00,,OpenMP target,0.95,,speed,0.950,,",
            'gpu:0,A,sum/4,1.00,,"CUDA, 1 thread",9.00,,speed,9.000,,',
            "gpu:0,A,sum/5,1.00,,,,,,,,",
            "gpu:0,A,sum/mean,,,CUB,,,speed,0.100,,",
        ]
        page = tables.rewrite(f"{PAGE}<!-- summary -->\n<!-- end -->", read(*SUM, *more))
        self.assertEqual(
            [line for line in page.splitlines() if line.startswith(("| GPU", "| CPU"))],
            [
                "| GPU | 3 | 2.00 | 2.00 |",
                "| CPU | 1 | 0.25 | 0.25 |",
                "| GPU | 0.8 to 0.9 | `sum/1` |",
                "| GPU | 0.9 to 0.97 | `sum/3` |",
                "| CPU | below 0.5 | `sum/2` |",
            ],
        )

    def test_published_summary_agrees_with_its_tables(self) -> None:
        page = PUBLISHED.read_text(encoding="utf-8")
        self.assertIn("<!-- summary -->", page)
        self.assertEqual(tables.rewrite(page, []), page, "run ./dev publish")

    def test_lost_cases_and_peers_are_named(self) -> None:
        before = tables.rewrite(PAGE, read(*SUM, SCAN.replace("scan/1", "sum/3")))
        after = tables.rewrite(before, read("gpu:0,A,sum/1,10.00,,,,,,,>= 1.00,"))
        self.assertEqual(
            list(tables.losses(before, after)),
            [
                "gpu sum/1 has lost its peer, CUB, plain",
                "gpu sum/3 was not measured, and has left its table",
            ],
        )
        self.assertEqual(list(tables.losses(after, before)), [])

    def test_loops(self) -> None:
        on = "gpu:0,A,loops/a,10.00,,CUDA,9.00,,speed,0.900,>= 0.90,"
        off = "gpu:0,A,loops/a,45.00,,CUDA,9.10,,speed,0.202,>= 0.90,MISSED"
        rows = tables.loop_rows(read(on), read(off, *SUM))
        page = tables.rewrite("<!-- bench loops * -->\n<!-- end -->", rows)
        self.assertEqual(cases(page), ["| `loops/a` | 10.00 | CUDA | 9.00 | 0.900 | 45.00 |"])
        with self.assertRaisesRegex(ReportError, "also needs a run"):
            tables.loop_rows(read(on), read(*SUM))

    def test_refusals(self) -> None:
        for lines, message in [
            ([SUM[0].replace("MISSED", "PEER WRONG")], "wrong result"),
            ([SUM[0][:30]], "cut short"),
            (SUM + SUM, "twice"),
            (SUM[1:], "--quick"),
            ([SCAN], "matches copy/"),
            ([*SUM, SCAN.replace("scan/", "sort/")], "in no table.*sort/1"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(ReportError, message):
                tables.rewrite(PAGE, read(*lines))

    def test_headlines(self) -> None:
        speeds = [(each.ferry, each.openmp) for each in headlines(*SUM)]
        self.assertEqual(speeds, [(0.8, 0.25)] * len(chart.HEADLINES))
        with self.assertRaisesRegex(ReportError, "no CUDA peer"):
            headlines(SUM[0].replace("CUB, plain", "OpenMP target"))

    @unittest.skipUnless(find_spec("matplotlib"), "./dev slow runs it with matplotlib")
    def test_chart(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "speed.svg")
            chart.draw([chart.Speeds("a", 0.8, 0.25), chart.Speeds("b", 5, None)], "M", path)
            texts = {node.text for node in ElementTree.parse(path).iter()}
        self.assertLessEqual({"a", "b", "0.80", "0.25", "→ 5.00", "Plain OpenMP"}, texts)
