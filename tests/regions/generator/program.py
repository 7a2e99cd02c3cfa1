"""Turns drafts into C."""

from random import Random

from .arrays import add_arrays
from .draft import Draft
from .forms import FORMS
from .launch import add_device, add_schedules, add_sizes
from .loops import Loop, add_loops, logical_iteration
from .reductions import add_reductions
from .sharing import add_sharing


def nest(draft: Draft, loops: list[Loop]) -> list[str]:
    directives = [
        " ".join(("#pragma omp", directive, *draft.clauses[place]))
        for place, directive in enumerate(draft.form.directives)
    ]
    headers = [loop.header for loop in loops]
    if draft.form.has_inner_loop:
        opening = directives[:-1] + headers[:-1] + directives[-1:] + headers[-1:]
    else:
        opening = directives + headers
    return [
        *opening,
        f"long k = {logical_iteration(loops)};",
        f"int v = ({' + '.join(draft.terms)}) % 10000;",
        *draft.body,
        *["}"] * len(loops),
    ]


def indent(lines: list[str]) -> str:
    text, depth = "", 0
    for line in lines:
        depth -= line == "}"
        text += ("" if line.startswith("#") else "    " * depth) + line + "\n"
        depth += line.endswith("{")
    return text


def mute(warnings: set[str], lines: list[str]) -> list[str]:
    if not warnings:
        return lines
    ignored = [f'#pragma clang diagnostic ignored "-W{name}"' for name in sorted(warnings)]
    return ["#pragma clang diagnostic push", *ignored, *lines, "#pragma clang diagnostic pop"]


def case(seed: int, index: int) -> str:
    """A case depends only on its seed and index, so a larger count keeps the earlier ones."""
    random = Random(f"{seed} {index}")
    draft = Draft(random, random.choices(FORMS, [form.weight for form in FORMS])[0])
    add_device(draft)
    loops = add_loops(draft)
    for add in (add_sizes, add_schedules, add_arrays, add_sharing, add_reductions):
        add(draft)
    region = nest(draft, loops)
    return indent(
        [
            f"CASE(generated_{seed}_{index:03}) {{",
            *draft.declarations,
            *(line.replace("@", "want_") for line in region if not line.startswith("#")),
            *draft.before,
            *mute(draft.muted, [line.replace("@", "") for line in region]),
            *draft.after,
            "}",
        ]
    )


def program(seed: int, count: int) -> str:
    heading = f'/* Written by generate.py {seed} {count}. */\n#include "generated.h"\n'
    return "\n".join([heading, *(case(seed, index) for index in range(count))])
