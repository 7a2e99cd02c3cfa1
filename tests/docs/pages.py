"""Reads the manual's Markdown pages."""

import re
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    """Fenced code, whose text starts on `line`."""

    language: str
    text: str
    line: int


def find_pages(root: Path) -> list[Path]:
    return sorted([*root.glob("README.md"), *root.glob("*/README.md"), *root.glob("docs/**/*.md")])


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def blocks(text: str) -> list[Block]:
    return [Block(m[1], m[2], line_at(text, m.start(2))) for m in FENCE.finditer(text)]


def without_blocks(text: str) -> str:
    """The other lines keep their numbers."""
    return FENCE.sub(lambda m: "\n" * m[0].count("\n"), text)
