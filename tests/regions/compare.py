"""Runs a program of programs/main.c with Ferry's launches off and on.

usage: compare.py PROGRAM

With them on, every case must be right. The one excuse is a case that is wrong with them off too,
and has a region whose code is LLVM's. Most regions must be Ferry's.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass

SKIPPED = 77


@dataclass
class Run:
    verdicts: dict[str, str]
    regions: set[str]
    left_to_llvm: set[str]
    has_crashed: bool


def run(program: str, setting: str, pattern: str = "*") -> Run:
    settings = {"FERRY_REGIONS": setting, "FERRY_TRACE": "summary"}
    ended = subprocess.run(
        [program, pattern], env=os.environ | settings, capture_output=True, text=True, check=False
    )
    print(f"FERRY_REGIONS={setting}\n{ended.stdout}{ended.stderr}")
    if "there is no GPU" in ended.stderr and "STANDIN_CODE" not in os.environ:
        sys.exit(SKIPPED)
    return Run(
        dict(re.findall(r"^(\w+) (ok|WRONG.*)$", ended.stdout, re.MULTILINE)),
        set(re.findall(r"^target in .*?\)", ended.stderr, re.MULTILINE)),
        set(re.findall(r"^(target in .*?\)), \d+ times?: ", ended.stderr, re.MULTILINE)),
        ended.returncode not in (0, 1) or "error" in ended.stderr,
    )


def verdicts_of_llvm(program: str, names: Iterable[str]) -> dict[str, str]:
    """LLVM's code crashes in a few cases. Each of those after the first then gets a process."""
    verdicts = run(program, "openmp").verdicts
    for name in names:
        if name not in verdicts:
            verdicts[name] = run(program, "openmp", name).verdicts.get(name, "CRASHED")
    return verdicts


def faults_of(off: dict[str, str], on: Run) -> list[str]:
    faults = [
        f"{name} {verdict}"
        for name, verdict in on.verdicts.items()
        if verdict != "ok"
        and (off[name] == "ok" or not any(name in each for each in on.left_to_llvm))
    ]
    if on.has_crashed:
        faults.append("the program has crashed")
    if not on.verdicts or on.verdicts.keys() != off.keys():
        faults.append("the runs did not have the same cases")
    if 2 * sum(verdict == "ok" for verdict in off.values()) <= len(off):
        faults.append("most cases fail without Ferry")
    if 2 * len(on.left_to_llvm) > len(on.regions) or not on.regions:
        faults.append("Ferry has left most regions to LLVM")
    return faults


if __name__ == "__main__":
    with_ferry = run(sys.argv[1], "stream")
    found = faults_of(verdicts_of_llvm(sys.argv[1], with_ferry.verdicts), with_ferry)
    sys.exit("\n".join(found) if found else 0)
