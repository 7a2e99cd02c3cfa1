#!/usr/bin/env python3
"""Writes random combinations of target constructs and clauses, as cases for programs/main.c."""

import argparse
from pathlib import Path

from generator.program import program


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int, help="the number of cases")
    parser.add_argument("output", type=Path, help="the C file to write")
    arguments = parser.parse_args()
    if arguments.seed < 0 or arguments.count < 1:
        parser.error("the seed must be at least 0, and the count at least 1")
    arguments.output.write_text(program(arguments.seed, arguments.count))


if __name__ == "__main__":
    main()
