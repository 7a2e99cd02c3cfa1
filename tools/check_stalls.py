"""Looks in programs' NVIDIA machine code for the fault of ptxas that docs/toolchains.md describes.

usage: check_stalls.py PROGRAM...

It passes over CUB's kernels, which the benchmark has as peers. It needs NVIDIA's cuobjdump and
nvdisasm on PATH, and exits with 1 if it finds the fault.
"""

import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CUDA_MACHINE = 190
ZEROING_CYCLES = 6  # the least that ptxas leaves after CS2R wherever no conditional write follows
INSTRUCTION = re.compile(
    r"/\*([0-9a-f]{4,})\*/\s+(@\S+\s+)?(\S+)(.*?);\s*/\* 0x[0-9a-f]+ \*/\s+/\* 0x([0-9a-f]+) \*/"
)


class Instruction(NamedTuple):
    address: str
    is_conditional: bool
    operation: str
    operands: list[str]
    cycles: int  # until the next may be issued


def images_in(program: bytes) -> Iterator[bytes]:
    for match in re.finditer(b"\x7fELF", program):
        at = match.start()
        if struct.unpack_from("<H", program, at + 18)[0] == CUDA_MACHINE:
            segments, sections = struct.unpack_from("<QQ", program, at + 32)
            sizes = struct.unpack_from("<HHHH", program, at + 54)
            end = max(segments + sizes[0] * sizes[1], sections + sizes[2] * sizes[3])
            yield program[at : at + end]


def functions_in(image: bytes) -> Iterator[tuple[str, list[Instruction]]]:
    with tempfile.NamedTemporaryFile(suffix=".cubin") as file:
        Path(file.name).write_bytes(image)
        listing = subprocess.run(
            ["cuobjdump", "-sass", file.name], check=True, capture_output=True, text=True
        ).stdout
    for text in listing.split("Function : ")[1:]:
        code = [
            Instruction(at, bool(condition), name, rest.split(","), int(control, 16) >> 41 & 15)
            for at, condition, name, rest, control in INSTRUCTION.findall(text)
        ]
        yield text.partition("\n")[0], code


def is_read_early(code: list[Instruction], start: int) -> bool:
    """Whether the first register that code[start] zeroes is read before it is zero."""
    register = re.compile(rf"\b{code[start].operands[0].strip()}\b")
    cycles = code[start].cycles
    for each in code[start + 1 : start + 1 + ZEROING_CYCLES]:
        if cycles >= ZEROING_CYCLES or each.operation.startswith(("BRA", "EXIT", "CALL", "RET")):
            return False
        outputs = 0 if each.operation.startswith(("ST", "RED")) else 1
        if any(map(register.search, each.operands[outputs:])):
            return True
        if not each.is_conditional and any(map(register.search, each.operands[:outputs])):
            return False
        cycles += each.cycles
    return False


def main(programs: list[str]) -> int:
    images = {image: name for name in programs for image in images_in(Path(name).read_bytes())}
    if not images:
        sys.exit("check_stalls.py: no program with NVIDIA machine code was given")
    faults = [
        f"{program}: {function} reads a register too soon after 0x{each.address}"
        for image, program in images.items()
        for function, code in functions_in(image)
        if not function.startswith("_ZN3cub")
        for index, each in enumerate(code)
        if each.operation == "CS2R" and "SRZ" in each.operands[1] and is_read_early(code, index)
    ]
    print(*faults, f"{len(faults)} faults in {len(images)} images", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
