"""The input and output arrays, and the ways in which they reach the device.

The region must see an array filled from its seed. Whichever copy it must not see is STALE, so a
transfer too many shows as clearly as one too few.
"""

from collections.abc import Callable
from dataclasses import dataclass

from .draft import Draft


@dataclass(frozen=True)
class Array:
    name: str
    seed: int
    lower: int
    length: int
    size: int
    is_read: bool

    @property
    def section(self) -> str:
        return f"{self.name}[{self.lower}:{self.length}]"

    def fill(self, seed: int | str) -> str:
        return f"fill({self.name}, {self.size}, {seed});"

    def expect_filled(self, seed: int | str) -> str:
        return f"EXPECT_FILLED({self.name}, {self.size}, {seed});"

    def expect_result(self, outside: int | str) -> str:
        sizes = f"{self.size}, {self.lower}, {self.length}"
        return f"EXPECT_SECTION({self.name}, want_{self.name}, {sizes}, {outside});"


def absent(draft: Draft, array: Array) -> None:
    kinds = ["tofrom", "tofrom", "to"] if array.is_read else ["from", "from", "tofrom"]
    kind = draft.random.choice(kinds)
    always = "always, " if draft.chance(0.2) else ""
    draft.add("target", f"map({always}{kind}: {array.section})")
    stays = kind == "to" and not draft.on_host
    check = array.expect_filled(array.seed) if stays else array.expect_result(array.seed)
    draft.surround([array.fill(array.seed)], [check])


def implicit(draft: Draft, array: Array) -> None:
    draft.surround([array.fill(array.seed)], [array.expect_result(array.seed)])


def hold(draft: Draft, array: Array, on_device: int | str, on_host: int | str, check: str) -> None:
    """Keeps the array present around the region, and checks the host's copy before it returns."""
    if draft.chance(0.5):
        enter = [draft.data(f"enter data map(to: {array.section})")]
        leave = [draft.data(f"exit data map(from: {array.section})")]
    else:
        enter, leave = [draft.data(f"data map(tofrom: {array.section})"), "{"], ["}"]
    draft.surround(
        [array.fill(on_device), *enter, array.fill(on_host)],
        [check, *leave, array.expect_result(on_host)],
    )


def plain_pointer(draft: Draft, array: Array) -> None:
    hold(draft, array, array.seed, "STALE", array.expect_filled("STALE"))


def present(draft: Draft, array: Array) -> None:
    modifier = "present, " if draft.chance(0.3) else ""
    kind = draft.random.choice(("to", "from", "tofrom", "alloc"))
    draft.add("target", f"map({modifier}{kind}: {array.section})")
    plain_pointer(draft, array)


def present_always(draft: Draft, array: Array) -> None:
    kind = draft.random.choice(("to", "from", "tofrom"))
    draft.add("target", f"map(always, {kind}: {array.section})")
    if kind == "from":
        hold(draft, array, array.seed, "STALE", array.expect_result("STALE"))
    elif kind == "to":
        hold(draft, array, "STALE", array.seed, array.expect_filled(array.seed))
    else:
        hold(draft, array, "STALE", array.seed, array.expect_result(array.seed))


def present_but_unused(draft: Draft, array: Array) -> None:
    """A region that runs on the host leaves the device's copy alone."""
    draft.add("target", f"map(always, tofrom: {array.section})")
    leave = draft.data(f"exit data map(from: {array.section})")
    draft.surround(
        [
            array.fill("STALE"),
            draft.data(f"enter data map(to: {array.section})"),
            array.fill(array.seed),
        ],
        [
            array.expect_result(array.seed),
            array.fill("STALE"),
            leave,
            array.expect_filled("STALE"),
        ],
    )


def device_memory(draft: Draft, array: Array) -> None:
    name, size = array.name, array.size
    draft.add("target", f"is_device_ptr({name})")
    draft.surround(
        [array.fill(array.seed), f"{name} = move_to_device({name}, {size}, device);"],
        [f"{name} = move_to_host({name}, {size}, device);", array.expect_result(array.seed)],
    )


def device_pointer(draft: Draft, array: Array) -> None:
    draft.add("target", f"is_device_ptr({array.name})")
    clauses = f"map(tofrom: {array.section}) use_device_ptr({array.name})"
    draft.surround(
        [array.fill(array.seed), draft.data(f"data {clauses}"), "{"],
        ["}", array.expect_result(array.seed)],
    )


Way = Callable[[Draft, Array], None]
ON_DEVICE: tuple[Way, ...] = (
    *(absent, plain_pointer, present) * 3,
    *(present_always,) * 2,
    implicit,
    device_memory,
    device_pointer,
)


def add_array(draft: Draft, name: str, is_read: bool) -> str:
    """Returns the element that belongs to an iteration."""
    ways: tuple[Way, ...] = ON_DEVICE
    if draft.on_host:
        ways = (absent, implicit) if draft.device_clause else (absent, present_but_unused)
    way = draft.random.choice(ways)
    # A pointer without a section is only translated if what it points at is present.
    lower = 0 if way in (plain_pointer, device_pointer) else draft.random.choice((0, 1, 3, 64))
    length = draft.trips if way is absent else max(draft.trips, 1)
    array = Array(name, draft.random.randrange(1, 900), lower, length, lower + length + 5, is_read)
    draft.declarations += [
        f"int {name}[{array.size}];" if way is implicit else f"int *{name} = ints({array.size});",
        f"int *want_{name} = ints({array.size});",
        f"fill(want_{name}, {array.size}, {array.seed});",
    ]
    draft.surround([], [f"free(want_{name});"] + ([] if way is implicit else [f"free({name});"]))
    way(draft, array)
    return f"@{name}[{lower} + k]"


def add_arrays(draft: Draft) -> None:
    draft.terms.append(add_array(draft, "in", is_read=True))
    accumulates = draft.chance(0.6)
    element = add_array(draft, "out", is_read=accumulates)
    draft.body.append(f"{element} {'+=' if accumulates else '='} v + 1;")
