"""Runs a program of programs/main.c with Ferry's launches off and on.

usage: compare.py PROGRAM

With them on, every case must be right. The one excuse is a case that is wrong with them off too,
and has a region whose code is LLVM's. Most regions must be Ferry's.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass

SKIPPED = 77


@dataclass
class Run:
    verdicts: dict[str, str]
    regions: set[str]
    left_to_llvm: set[str]


def run(program: str, setting: str) -> Run:
    settings = {"FERRY_REGIONS": setting, "FERRY_TRACE": "summary"}
    ended = subprocess.run(
        [program], env=os.environ | settings, capture_output=True, text=True, check=False
    )
    print(f"FERRY_REGIONS={setting}\n{ended.stdout}{ended.stderr}")
    if "there is no GPU" in ended.stderr and "STANDIN_CODE" not in os.environ:
        sys.exit(SKIPPED)
    if ended.returncode not in (0, 1) or "error" in ended.stderr:
        sys.exit(f"the program has failed, with status {ended.returncode}")
    return Run(
        dict(re.findall(r"^(\w+) (.*)$", ended.stdout, re.MULTILINE)),
        set(re.findall(r"^target in .*?\)", ended.stderr, re.MULTILINE)),
        set(re.findall(r"^(target in .*?\)), \d+ times?: ", ended.stderr, re.MULTILINE)),
    )


def faults_of(off: Run, on: Run) -> list[str]:
    faults = [
        f"{name} {verdict}"
        for name, verdict in on.verdicts.items()
        if verdict != "ok"
        and (off.verdicts[name] == "ok" or not any(name in each for each in on.left_to_llvm))
    ]
    if not on.verdicts or on.verdicts.keys() != off.verdicts.keys():
        faults.append("the runs did not have the same cases")
    if 2 * len(on.left_to_llvm) > len(on.regions) or not on.regions:
        faults.append("Ferry has left most regions to LLVM")
    return faults


if __name__ == "__main__":
    found = faults_of(run(sys.argv[1], "openmp"), run(sys.argv[1], "stream"))
    sys.exit("\n".join(found) if found else 0)
