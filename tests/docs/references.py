"""Checks that the manual's relative links and anchors resolve, and that its Ferry names exist.

usage: references.py ROOT PREPROCESSOR [FLAG...]

The preprocessor spells out the typed functions, which the headers declare through macros.
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pages import find_pages, line_at, without_blocks

LINK = re.compile(r"\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]*))?\)")
HEADING = re.compile(r"^#+ +(.*)$", re.MULTILINE)
# Also after the -D of a compiler's or CMake's option.
NAME = re.compile(r"(?:\b|(?<=-D))(?:ferry|FERRY)_\w+")
HEADER = re.compile(r"(?<![\w/])ferry/[\w/]+\.h\b")
C_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
SOURCE_SUFFIXES = {".c", ".h", ".f90", ".F90", ".inc", ".cmake", ".in", ".txt", ".json"}


def anchors(text: str) -> set[str]:
    """As GitHub makes them."""
    titles = HEADING.findall(without_blocks(text))
    counts = Counter(re.sub(r"[^\w\- ]", "", t.lower()).replace(" ", "-") for t in titles)
    return {f"{name}-{i}" if i else name for name, count in counts.items() for i in range(count)}


def broken_links(page: Path) -> Iterator[str]:
    text = without_blocks(page.read_text(encoding="utf-8"))
    for link in LINK.finditer(text):
        place = f"{page}:{line_at(text, link.start())}"
        target = page.parent / link[1] if link[1] else page
        if not target.exists():
            yield f"{place}: there is no {link[1]}"
        elif link[2] and link[2] not in anchors(target.read_text(encoding="utf-8")):
            yield f"{place}: {target.name} has no heading #{link[2]}"


def source_names(root: Path) -> set[str]:
    """Comments do not count, since they can be as stale as a page."""
    folders = [f for f in root.iterdir() if f.name not in ("build", "docs") and f.name[0] != "."]
    folders = [f for f in folders if f.is_dir() and not (f / "CMakeCache.txt").exists()]
    files = [root / "CMakeLists.txt", root / "dev"]
    files += [f for folder in folders for f in folder.rglob("*") if f.suffix in SOURCE_SUFFIXES]
    names: set[str] = set()
    for file in files:
        text = file.read_text(encoding="utf-8")
        names.update(NAME.findall(C_COMMENT.sub("", text) if file.suffix in (".c", ".h") else text))
    return names


def typed_names(root: Path, preprocessor: list[str]) -> set[str]:
    command = [*preprocessor, f"-I{root}/include", f"{root}/include/ferry/ferry.h"]
    return set(NAME.findall(subprocess.check_output(command, text=True)))


def unknown_names(page: Path, names: set[str], include: Path) -> Iterator[str]:
    """A name that ends in an underscore stands for all that start with it."""
    text = page.read_text(encoding="utf-8")
    for found in NAME.finditer(text):
        name = found[0]
        if name not in names and not (name[-1] == "_" and any(n.startswith(name) for n in names)):
            yield f"{page}:{line_at(text, found.start())}: the sources have no {name}"
    for found in HEADER.finditer(text):
        if not (include / found[0]).exists():
            yield f"{page}:{line_at(text, found.start())}: there is no header {found[0]}"


def main() -> None:
    root = Path(sys.argv[1])
    names = source_names(root) | typed_names(root, sys.argv[2:])
    faults = [
        fault
        for page in find_pages(root)
        for fault in (*broken_links(page), *unknown_names(page, names, root / "include"))
    ]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
