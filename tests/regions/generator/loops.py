"""Loop nests in canonical form."""

from dataclasses import dataclass
from math import prod

from .draft import Draft

# Small enough for a simulated GPU.
MOST_TRIPS = 4200
MOST_TRIPS_OF_TEAMS = 130

LONG_TRIPS = (0, 1, 2, 31, 32, 33, 63, 64, 65, 97, 127, 128, 129, 255, 256, 257, 1009, 1025, 4099)
SHORT_TRIPS = (1, 2, 3, 4, 5, 7, 8, 13, 16, 31, 32, 33, 127, 128, 129)

# Each type's suffix and lowest values. Unsigned ones leave room for a step down past the end.
TYPES = {
    "int": ("", (0, 0, 1, -17, 2_000_000_000)),
    "unsigned": ("U", (0, 0, 9, 2_147_483_600, 4_000_000_000)),
    "long": ("L", (0, 0, -40, 4_294_967_200, -5_000_000_000)),
    "size_t": ("UL", (0, 0, 11, 4_294_967_200)),
}


@dataclass(frozen=True)
class Loop:
    header: str
    trips: int
    # The logical iteration, as a C expression of type long.
    iteration: str


def choose_trips(draft: Draft, depth: int) -> list[int]:
    form = draft.form
    while True:
        trips = [
            draft.random.choice(LONG_TRIPS if depth == 1 else SHORT_TRIPS) for _ in range(depth)
        ]
        if depth > 1 and draft.chance(0.05):
            trips[draft.random.randrange(depth)] = 0
        # A bare distribute may get a whole team for each iteration.
        of_teams = prod(trips[:-1] if form.has_inner_loop else trips)
        is_bare = form.has("distribute") and form.place("distribute") != form.place("for")
        if prod(trips) <= MOST_TRIPS and not (is_bare and of_teams > MOST_TRIPS_OF_TEAMS):
            return trips


def make_loop(draft: Draft, name: str, trips: int) -> Loop:
    random = draft.random
    ctype = random.choice(("int", *TYPES))
    suffix, lowest = TYPES[ctype]
    size = random.choice((1, 1, 1, 2, 3, 7))
    sign = -1 if draft.chance(0.3) else 1
    low = random.choice(lowest)
    if "U" in suffix and (sign < 0 or trips == 0):
        low = max(low, 8)
    first = low if sign > 0 else low + trips * size
    # The first value that fails the test need not be a whole step past the last that passes.
    end = first + sign * (trips * size - random.randrange(size))
    test = "<" if sign > 0 else ">"
    if size == 1 and draft.chance(0.15):
        test = "!="
    elif draft.chance(0.3):
        test, end = test + "=", end - sign
    start = draft.operand(f"{name}_first", f"{first}{suffix}", ctype)
    bound = draft.operand(f"{name}_bound", f"{end}{suffix}", ctype)
    if size == 1:
        advance = name + ("++" if sign > 0 else "--")
    else:
        step = draft.operand(f"{name}_step", f"{size}{suffix}", ctype)
        advance = f"{name} {'+=' if sign > 0 else '-='} {step}"
    distance = f"{name} - {start}" if sign > 0 else f"{start} - {name}"
    header = f"for ({ctype} {name} = {start}; {name} {test} {bound}; {advance}) {{"
    return Loop(header, trips, f"(long)({distance}) / {size}")


def add_loops(draft: Draft) -> list[Loop]:
    collapse = draft.random.choice((1, 1, 1, 2, 2, 3))
    trips = choose_trips(draft, collapse + draft.form.has_inner_loop)
    draft.trips = prod(trips)
    if collapse > 1 and draft.trips == 0:
        draft.muted.add("division-by-zero")
    if collapse > 1 or draft.chance(0.1):
        draft.clauses[draft.form.loop_places[0]].append(f"collapse({collapse})")
    return [make_loop(draft, f"i{level}", count) for level, count in enumerate(trips)]


def logical_iteration(loops: list[Loop]) -> str:
    expression = loops[0].iteration
    for loop in loops[1:]:
        expression = f"({expression}) * {loop.trips} + {loop.iteration}"
    return expression
