"""The manual's checks must find the faults that are planted here."""

import shutil
import tempfile
import unittest
from pathlib import Path

import programs
import references


class ChecksTest(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.page = self.root / "README.md"

    def test_links(self) -> None:
        self.page.write_text(
            "# Warps: `a/b.h`\n[a](#warps-abh) [b](https://example.org) [c](README.md)\n"
            "```sh\n# comment\nf[0](x)\n```\n[d](gone.md) [e](README.md#comment)\n"
        )
        self.assertEqual(
            list(references.broken_links(self.page)),
            [
                f"{self.page}:7: there is no gone.md",
                f"{self.page}:7: README.md has no heading #comment",
            ],
        )

    def test_names(self) -> None:
        self.page.write_text("ferry_warp_any ferry_warp_ ferry_warp -DFERRY_GONE <ferry/gone.h>")
        faults = references.unknown_names(self.page, {"ferry_warp_any"}, self.root)
        self.assertEqual(
            [fault.split()[-1] for fault in faults], ["ferry_warp", "FERRY_GONE", "ferry/gone.h"]
        )

    def run_as(self, command: str, transcript: str) -> None:
        self.page.write_text(
            f"```c\nf();\n```\n```c\nint main(void) {{}}\n```\n```console\n{transcript}```\n"
        )
        (program,) = programs.find_programs(self.root)
        programs.run(program, [shutil.which(command) or command])

    def test_transcripts(self) -> None:
        self.run_as("printenv", "$ A=1 ./p A\n1\n$ A=234 ./p A\n2...\n")
        with self.assertRaisesRegex(SystemExit, "printed:\n2"):
            self.run_as("printenv", "$ A=1 ./p A\n1\n$ A=2 ./p A\n3\n")
        with self.assertRaisesRegex(SystemExit, "status 1"):
            self.run_as("false", "")
