"""The chart and the tables, from made-up times whose ratios are round."""

import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import chart
import tables
from bench_csv import HEADER, ReportError, Row, read_rows

SUM = [
    'gpu:0,"A, B",sum/1,10.00,,CUB, plain,8.00,,time,1.250,<= 1.10,MISSED',
    'gpu:0,"A, B",sum/1,10.00,,OpenMP target,40.00,,speed,4.000,,',
    'gpu:0,"A, B",sum/1,10.00,,OpenMP nowait,32.00,,speed,3.200,,',
]
PAGE = "a\n<!-- bench gpu sum/* -->\nold\n<!-- end -->\n<!-- bench host * -->\nkept\n<!-- end -->\n"


def read(*lines: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.csv")
        path.write_text("\n".join(["Device      gpu:0: a note", HEADER, *lines]))
        return read_rows([path])


class ReportsTest(unittest.TestCase):
    def test_table(self) -> None:
        page = tables.rewrite(PAGE, read(*SUM))
        line = "| `sum/1` | 10.00 | CUB, plain | 8.00 | time 1.250 | ≤ 1.10, **missed** | 32.00 |"
        self.assertEqual([found for found in page.splitlines() if "`" in found], [line])
        self.assertNotIn("old", page)
        self.assertIn("kept", page)
        self.assertEqual(tables.rewrite(page, read(*SUM)), page)

    def test_loops(self) -> None:
        on = "gpu:0,A,loops/a,10.00,,CUDA,9.00,,speed,0.900,>= 0.90,"
        off = "gpu:0,A,loops/a,45.00,,CUDA,9.10,,speed,0.202,>= 0.90,MISSED"
        rows = tables.loop_rows(read(on), read(off, *SUM))
        page = tables.rewrite("<!-- bench loops * -->\n<!-- end -->", rows)
        line = "| `loops/a` | 10.00 | CUDA | 9.00 | speed 0.900 | ≥ 0.90 | 45.00 |"
        self.assertEqual([found for found in page.splitlines() if "`" in found], [line])

    def test_refusals(self) -> None:
        other = SUM[0].replace("sum/", "scan/")
        for lines, message in [
            ([SUM[0].replace("MISSED", "PEER WRONG")], "wrong result"),
            ([SUM[0][:30]], "cut short"),
            (SUM + SUM, "twice"),
            (SUM[1:], "--quick"),
            ([other], "matches sum/"),
            ([*SUM, other], "in no table.*scan/1"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(ReportError, message):
                tables.rewrite(PAGE, read(*lines))

    def test_chart(self) -> None:
        lines = [line.replace("sum/1", case) for case in chart.HEADLINES for line in SUM]
        svg = ElementTree.fromstring(chart.draw(read(*lines)))
        values = [node.text for node in svg if node.get("class") == "value"]
        self.assertEqual(values, ["0.80", "0.25"] * len(chart.HEADLINES))
        ferry = next(node for node in svg if node.get("class") == "ferry")
        self.assertIn(f"H{chart.AXIS_LEFT + 0.8 * chart.AXIS_WIDTH / 2:.1f}l", ferry.attrib["d"])
        with self.assertRaisesRegex(ReportError, "no CUDA peer"):
            chart.draw(read(*lines[1:]))
