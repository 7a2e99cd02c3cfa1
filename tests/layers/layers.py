"""Fails on an include that goes up a layer, and on CUDA or an engine's name out of place."""

import posixpath
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

DETAIL = "include/ferry/detail"

# Lowest first. A file belongs to the longest folder that holds it, and may include its own folder
# and those of earlier rows. In one row, folders may not include each other. `*` is any family.
LAYERS = [
    [DETAIL],
    [f"{DETAIL}/arch"],
    [f"{DETAIL}/kernel"],
    [f"{DETAIL}/algo/common"],
    [f"{DETAIL}/algo/collectives"],
    [f"{DETAIL}/algo/*"],
    ["offload/core"],
    ["src/base"],
    ["src/backend"],
    ["src/backend/openmp"],
    ["src/backend/*"],
    ["src/device"],
    ["src/trace"],
    ["src/queue"],
    ["src/memory/registry"],
    ["src/memory/pool"],
    ["src/memory"],
    ["src/check"],
    ["src/launch"],
    ["src/copy", "src/graph"],
    ["src/regions"],
    ["src/constructs"],
    ["src/algo"],
    ["offload/common"],
    ["offload/*"],
    ["fortran"],
    ["mpi"],
]

# Who alone may include these, apart from their own folders.
PRIVATE = {
    "src/backend/cuda/": ("src/device/backends.c",),
    "src/backend/openmp/": ("src/backend/", "src/device/"),
    "src/backend/host/": ("src/device/",),
    "src/check/": (),
    "src/queue/state.h": ("src/queue/",),
}

CUDA = re.compile(
    r"<cuda\w*\.h>|\bcu(da)?[A-Z]\w+|\bCU[a-z_]\w+|\bCUDA_[A-Z_]+|\bferry_cuda_\w+|\w+_HAVE_CUDA\b"
)
CUDA_PLACES = (
    "src/backend/cuda/",
    "src/device/backends.c",
    "src/queue/cuda_interop.c",
    "include/ferry/cuda.h",
    "offload/link/plugin/plugin.cpp",
)
ENGINE = re.compile(
    r"\bFERRY_ENGINE_[A-Z]+|\bferry_queue_engine\b|->engine\b"
    r"|strcmp\([^)]*backend->name|backend [=!]= &"
)
ENGINE_PLACES = (
    "src/backend/",
    "src/device/backends.c",
    "src/queue/queue.c",
    "include/ferry/queue.h",
)

INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)
COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', re.DOTALL)


def layer_of(path: str) -> tuple[int, str] | None:
    """The row and the folder of a file. Public headers have none: any layer may include them."""
    rows = {folder: row for row, folders in enumerate(LAYERS) for folder in folders}
    for folder in PurePosixPath(path).parents:
        for name in (str(folder), f"{folder.parent}/*"):
            if name in rows:
                return rows[name], str(folder)
    return None


def included_by(path: str, sources: Mapping[str, str]) -> Iterator[str]:
    roots = (PurePosixPath(path).parent, "include", "src", "offload", "mpi", "fortran")
    for name in INCLUDE.findall(sources[path]):
        paths = [posixpath.normpath(f"{root}/{name}") for root in roots]
        yield from [each for each in paths if each in sources][:1]


def faults_of(path: str, sources: Mapping[str, str]) -> Iterator[str]:
    own = layer_of(path)
    if own is None and not path.startswith("include/"):
        yield "is in no layer; add its folder to LAYERS"
    for header in included_by(path, sources):
        other = layer_of(header)
        if own and other and other != own and other[0] >= own[0]:
            yield f"includes {header}, which is not in a lower layer"
        for private, users in PRIVATE.items():
            if header.startswith(private) and not path.startswith((private, *users)):
                yield f"includes {header}, which is private"
    code = COMMENT_OR_STRING.sub("", INCLUDE.sub(r"<\1>", sources[path]))
    for pattern, places in ((CUDA, CUDA_PLACES), (ENGINE, ENGINE_PLACES)):
        found = pattern.search(code)
        if found and not path.startswith(places):
            yield f"uses {found.group()}; go through the back end's tables"


def faults_in(sources: Mapping[str, str]) -> list[str]:
    return [f"{path} {fault}" for path in sorted(sources) for fault in faults_of(path, sources)]


def main() -> int:
    root = Path(__file__).resolve().parents[2]
    sources = {
        path.relative_to(root).as_posix(): path.read_text()
        for folder in ("include", "src", "offload", "mpi", "fortran")
        for path in (root / folder).rglob("*")
        if path.suffix in (".c", ".h", ".cpp")
    }
    faults = faults_in(sources)
    print("\n".join(faults) or f"{len(sources)} files keep to their layers")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
