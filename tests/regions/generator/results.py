"""Mapping and checking the small variables that a region leaves its results in."""

from .draft import Draft


def add_result(draft: Draft, name: str, parts: list[str], is_implied: bool = False) -> None:
    """`parts` selects each number in the variable. `is_implied`: another clause maps it tofrom."""
    check = [f"EXPECT_SAME({name}{part}, want_{name}{part});" for part in parts]
    way = "absent" if draft.on_host else draft.random.choice(("absent", "absent", "held", "always"))
    if way == "always":
        draft.add("target", f"map(always, tofrom: {name})")
        enter = draft.data(f"enter data map(alloc: {name})")
        draft.surround([enter], [*check, draft.data(f"exit data map(release: {name})")])
        return
    if not is_implied or draft.chance(0.4):
        draft.add("target", f"map(tofrom: {name})")
    if way == "absent":
        draft.surround([], check)
        return
    draft.surround(
        [draft.data(f"enter data map(to: {name})"), f"spoil(&{name}, sizeof {name});"],
        [f"EXPECT_SPOILT({name});", draft.data(f"exit data map(from: {name})"), *check],
    )
