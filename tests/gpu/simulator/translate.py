"""Turns the optimised IR of a program's NVIDIA code into IR for the host.

usage: translate.py INPUT.ll OUTPUT.ll

Intrinsics and assembly become calls of intrinsics.c, and shared variables go in a section of their
own. Anything that is not known there fails the link.
"""

import re
import sys
from pathlib import Path

ASSEMBLY = re.compile(r'\b(\w+) asm (?:sideeffect )?"([^"]*)", "[^"]*"\(')
SHARED = re.compile(r"^(@\S+ = [\w ]*addrspace\(3\) global .* undef)\b", re.MULTILINE)
GPU_ONLY = re.compile(
    r'^target (triple|datalayout) .*|"target-(cpu|features)"="[^"]*"|ptx_kernel ', re.MULTILINE
)


def simulated(name: str) -> str:
    return "@simulated_" + re.sub(r"\W+", "_", name).strip("_")


def translate(text: str) -> str:
    declarations = set()

    def call_for(assembly: re.Match[str]) -> str:
        name = simulated(re.sub(r"\$\d+", "", assembly[2]))
        declarations.add(f"declare {assembly[1]} {name}(...)\n")
        return f"{assembly[1]} {name}("

    text = GPU_ONLY.sub("", text)
    text = SHARED.sub(r'\1, section "simulated_shared"', text)
    text = re.sub(r"@llvm\.nvvm\.([\w.]+)", lambda found: simulated(found[1]), text)
    text = re.sub(
        r"@(?:llvm\.)?(free|malloc|trap|vprintf)\b", lambda found: simulated(found[1]), text
    )
    return ASSEMBLY.sub(call_for, text) + "".join(sorted(declarations))


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(translate(Path(sys.argv[1]).read_text()))
