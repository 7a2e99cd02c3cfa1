"""Private variables of each kind, and shared ones that are updated atomically."""

from .draft import Draft
from .results import add_result

# Type, extent, value, the term that reads it, and a part that no iteration reads.
FIRSTPRIVATES = (
    ("signed char", "", "(signed char)opaque(77)", "#", ""),
    ("short", "", "(short)opaque(-300)", "(# + 400)", ""),
    ("long", "", "opaque(0x500000003)", "(int)((# >> 32) + (# & 7))", ""),
    ("float", "", "(float)opaque(5) / 2", "(int)(# * 2)", ""),
    ("double", "", "(double)opaque(-9) / 4", "(int)(# * -4)", ""),
    ("int", "[6]", "{3, 1, 4, 1, 5, 9}", "#[k % 5]", "[5]"),
    ("int", "[300]", "{[7] = 2, [298] = 6}", "#[k % 299]", "[299]"),
    ("struct mixed", "", "{3, 2.5, 40, 1}", "(#.tag + (int)(#.weight * 2) + #.count)", ".spare"),
)


def add_firstprivate(draft: Draft, name: str) -> None:
    form = draft.form
    ctype, extent, value, term, spare = draft.random.choice(FIRSTPRIVATES)
    draft.declare(ctype, name, value, extent)
    draft.terms.append(term.replace("#", "@" + name))
    if not spare and draft.chance(0.5):
        return
    places = {0, form.place("parallel") or 0}
    for place in places:
        draft.clauses[place].append(f"firstprivate({name})")
    # Lanes and concurrent iterations share a copy, so a write would be a race.
    if spare and not form.has("simd") and not form.has("loop"):
        draft.declarations.append(f"const int {name}_spare = {name}{spare};")
        draft.body.append(f"@{name}{spare} = -1 - v;")
        draft.surround([], [f"EXPECT_SAME({name}{spare}, {name}_spare);"])


def add_private(draft: Draft) -> None:
    ctype, extent, value, part = draft.random.choice(
        (
            ("int", "", "-5", ""),
            ("int", "[3]", "{0, -5, 0}", "[1]"),
            ("struct mixed", "", "{0, 0, -5, 0}", ".count"),
        )
    )
    draft.declare(ctype, "scratch", value, extent)
    draft.clauses[draft.form.last].append("private(scratch)")
    draft.body[:0] = [f"@scratch{part} = v * 3;", f"v = (@scratch{part} + 1) % 10000;"]
    draft.surround([], [f"EXPECT_SAME(scratch{part}, -5);"])


def can_have_lastprivate(draft: Draft) -> bool:
    # On a CPU device, LLVM 19 can copy the wrong thread's value out of a dynamic schedule in teams.
    return draft.trips > 0 and not (draft.form.has("distribute") and draft.is_dynamic)


def add_lastprivate(draft: Draft) -> None:
    ctype, extent = draft.random.choice((("int", ""), ("long", ""), ("double", ""), ("int", "[2]")))
    parts = ["[0]", "[1]"] if extent else [""]
    draft.declare(ctype, "last", "{-1, -1}" if extent else "-1", extent)
    draft.body += [f"@last{part} = ({ctype})(k * {10000 + i} + v);" for i, part in enumerate(parts)]
    for place in draft.form.loop_places:
        draft.clauses[place].append("lastprivate(last)")
    # Clang 19 omits the map that lastprivate implies for a scalar, and so loses its value.
    add_result(draft, "last", parts, is_implied=bool(extent))


def add_atomic(draft: Draft) -> None:
    ctype, update = draft.random.choice(
        (
            ("int", "+= v"),
            ("int", "++"),
            ("long", "-= v"),
            ("unsigned", "^= (unsigned)v"),
            ("unsigned long", "|= 1UL << (k % 61)"),
            ("float", "+= (float)(v % 8)"),
            ("double", "+= v"),
        )
    )
    has_bins = draft.chance(0.5)
    draft.declare(ctype, "tally", "{1, 2, 3}" if has_bins else "1", "[3]" if has_bins else "")
    draft.body += ["#pragma omp atomic", f"@tally{'[v % 3]' if has_bins else ''} {update};"]
    add_result(draft, "tally", ["[0]", "[1]", "[2]"] if has_bins else [""], is_implied=has_bins)


def add_sharing(draft: Draft) -> None:
    for index in range(draft.random.choice((0, 0, 1, 1, 2, 3))):
        add_firstprivate(draft, f"first{index}")
    if draft.chance(0.25):
        add_private(draft)
    # A loop construct allows no atomics, and only its own variables as lastprivate.
    if not draft.form.has("loop"):
        if can_have_lastprivate(draft) and draft.chance(0.25):
            add_lastprivate(draft)
        if draft.chance(0.2):
            add_atomic(draft)
