"""Runs a program of programs/main.c with Ferry's launches off and on.

usage: compare.py PROGRAM

With them on, every case must be right. The one excuse is a case that is wrong with them off too,
and has a region whose code is LLVM's. Most regions must be Ferry's. A third run has no trace,
since only then are short regions left running.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass, field

SKIPPED = 77
CRASHED = "CRASHED"


@dataclass
class Run:
    verdicts: dict[str, str] = field(default_factory=dict)
    regions: set[str] = field(default_factory=set)
    left_to_llvm: set[str] = field(default_factory=set)


def add_process(run: Run, program: str, settings: dict[str, str], pattern: str) -> None:
    ended = subprocess.run(
        [program, pattern], env=os.environ | settings, capture_output=True, text=True, check=False
    )
    print(f"{settings}\n{ended.stdout}{ended.stderr}")
    if "there is no GPU" in ended.stderr and "STANDIN_CODE" not in os.environ:
        sys.exit(SKIPPED)
    run.verdicts.update(re.findall(r"^(\w+) (ok|WRONG.*)$", ended.stdout, re.MULTILINE))
    run.regions.update(re.findall(r"^target in .*?\)", ended.stderr, re.MULTILINE))
    run.left_to_llvm.update(
        re.findall(r"^(target in .*?\)), \d+ times?: ", ended.stderr, re.MULTILINE)
    )
    has_failed = ended.returncode not in (0, 1) or "error" in ended.stderr
    if has_failed and not re.search(r"^\w+ \Z", ended.stdout, re.MULTILINE):
        sys.exit(f"the program has failed outside its cases, with status {ended.returncode}")


def run_cases(program: str, settings: dict[str, str], names: list[str]) -> Run:
    """After a crash, each case gets a process, since the summary is lost too."""
    whole = Run()
    add_process(whole, program, settings, "*")
    if whole.verdicts.keys() != set(names):
        crashed = names[len(whole.verdicts)]
        whole.verdicts[crashed] = CRASHED
        for name in names:
            if name != crashed:
                whole.verdicts[name] = CRASHED
                add_process(whole, program, settings, name)
    return whole


def is_excused(name: str, off: Run, on: Run) -> bool:
    is_llvms = any(name in each for each in on.left_to_llvm)
    return is_llvms and on.verdicts[name] != CRASHED and off.verdicts[name] != "ok"


def faults_of(off: Run, on: Run) -> list[str]:
    faults = [
        f"{name} {verdict}"
        for name, verdict in on.verdicts.items()
        if verdict != "ok" and not is_excused(name, off, on)
    ]
    if 2 * len(on.left_to_llvm) > len(on.regions) or not on.regions:
        faults.append("Ferry has left most regions to LLVM")
    return faults


def main(program: str) -> None:
    names = subprocess.check_output([program, "--list"], text=True).split()
    off = run_cases(program, {"FERRY_REGIONS": "openmp", "FERRY_TRACE": "summary"}, names)
    on = run_cases(program, {"FERRY_REGIONS": "stream", "FERRY_TRACE": "summary"}, names)
    untraced = run_cases(program, {"FERRY_REGIONS": "stream"}, names)
    untraced.regions, untraced.left_to_llvm = on.regions, on.left_to_llvm
    found = faults_of(off, on) + faults_of(off, untraced)
    sys.exit("\n".join(found) if found else 0)


if __name__ == "__main__":
    main(sys.argv[1])
