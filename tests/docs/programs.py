"""Extracts and runs the manual's complete programs: C blocks with a main(), and Fortran programs.

A `console` block that comes next is the program's transcript. Each of its `$ [NAME=value...]
./program [argument...]` lines is run, and must succeed and print what follows it. There, line
breaks count as spaces and `...` stands for anything. A program without one need only succeed.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pages import Block, blocks, find_pages

MAINS = {"c": re.compile(r"^int main\(", re.M), "fortran": re.compile(r"^program ", re.M)}
RUN = re.compile(r"^\$ ((?:\w+=\S* )*)\./\S+(.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


@dataclass(frozen=True)
class Program:
    name: str
    page: Path
    source: Block
    transcript: str


def is_complete(block: Block) -> bool:
    return block.language in MAINS and MAINS[block.language].search(block.text) is not None


def find_programs(root: Path) -> Iterator[Program]:
    for page in find_pages(root):
        stem = "-".join(page.relative_to(root).with_suffix("").parts).removeprefix("docs-").lower()
        found = blocks(page.read_text(encoding="utf-8"))
        places = [i for i, b in enumerate(found) if is_complete(b)]
        for number, i in enumerate(places, 1):
            transcript = "".join(b.text for b in found[i + 1 : i + 2] if b.language == "console")
            yield Program(f"{stem}-{number}", page, found[i], transcript)


def extract(program: Program, folder: Path) -> None:
    """A C compiler's messages then point into the page. An unchanged file is not built again."""
    text = f'#line {program.source.line} "{program.page}"\n{program.source.text}'
    path = folder / f"{program.name}.c"
    if program.source.language == "fortran":
        text, path = program.source.text, path.with_suffix(".f90")
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def matches(expected: str, output: str) -> bool:
    pattern = ".*".join(map(re.escape, " ".join(expected.split()).split("...")))
    return re.fullmatch(pattern, " ".join(output.split())) is not None


def run(program: Program, command: list[str]) -> None:
    for settings, arguments, expected in RUN.findall(program.transcript) or [("", "", "...")]:
        result = subprocess.run(
            [*command, *shlex.split(arguments)],
            env=os.environ | dict(setting.split("=", 1) for setting in settings.split()),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        if result.returncode != 0 or not matches(expected, result.stdout):
            sys.exit(
                f"{program.page}:{program.source.line}: the program ended with status "
                f"{result.returncode}, and printed:\n{result.stdout}\nThe page says:\n{expected}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--extract", type=Path, metavar="FOLDER", help="and print their names")
    action.add_argument("--run", nargs="+", metavar=("NAME", "COMMAND"))
    options = parser.parse_args()

    programs = {program.name: program for program in find_programs(options.root)}
    if options.run:
        run(programs[options.run[0]], options.run[1:])
    else:
        for program in programs.values():
            extract(program, options.extract)
        print(*programs, sep=";", end="")


if __name__ == "__main__":
    main()
