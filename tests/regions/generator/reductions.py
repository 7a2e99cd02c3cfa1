"""Reductions whose results are exact, and so the same in any order."""

from .draft import Draft
from .results import add_result

SIGNED = ("signed char", "short", "int", "long", "long long")
UNSIGNED = ("unsigned char", "unsigned short", "unsigned", "unsigned long")
REAL = ("float", "double")
OPERATORS = ("+", "+", "+", "-", "*", "&", "|", "^", "&&", "||", "min", "max")

# Identifier, type, first value, one iteration's share and members. They are in generated.h.
USER_DEFINED = (
    ("widen", "struct range", "{5000, 5001}", "{v, v}", (".low", ".high")),
    ("best", "struct peak", "{-1, -1}", "{v % 50, k}", (".value", ".at")),
    ("gather", "struct mixed", "{1, 0.5, 2, 3}", "{1, v, v % 7, 0}", (".tag", ".weight", ".count")),
)


def choose_type(draft: Draft, operator: str) -> str:
    if operator in ("&", "|", "^"):
        return draft.random.choice(SIGNED + UNSIGNED)
    # No _Bool: Clang 19 makes an invalid cmpxchg for its reduction on the host.
    return draft.random.choice(SIGNED + UNSIGNED + REAL * 3)


def start_and_term(draft: Draft, operator: str, ctype: str) -> tuple[int, str]:
    """One iteration decides much of the result, so that losing a single thread's share shows."""
    chosen = draft.random.choice((0, draft.trips - 1, draft.random.randrange(draft.trips + 1)))
    hit = f"(k == {chosen})"
    is_wide = "long" in ctype
    if operator in ("+", "-", "^"):
        if ctype in REAL:
            return 7, "(v % 64 - 20) * 0.25"
        return 7, "v * 0x10000001L" if is_wide else "v - 4000"
    if operator == "*":
        if ctype in ("unsigned", "unsigned long"):
            return 3, "2 * v + 1"
        return 3, f"(1 + {hit} + 2 * (k == 1)) * (1 - 2 * (v % 2))"
    if operator in ("&", "|"):
        bits = f"((long){hit} << {40 if is_wide else 6} | (long)(v % 16 == 0) << (k % 3))"
        return (~16, f"~{bits}") if operator == "&" else (16, bits)
    if operator == "&&":
        return int(draft.chance(0.85)), draft.random.choice((f"!{hit}", "k >= 0"))
    if operator == "||":
        return int(draft.chance(0.15)), draft.random.choice((hit, "k < 0"))
    # Values on one side of zero catch a wrong identity.
    sign = 1 if operator == "max" else -1
    middle = 60 if ctype in UNSIGNED or operator == "min" else -60
    start = middle + sign * draft.random.choice((-50, -50, -50, 50))
    return start, f"{middle} + v % 20 + {sign * 25} * {hit}"


def statement(operator: str, ctype: str, variable: str, term: str) -> str:
    value = f"({ctype})({term})"
    if operator in ("min", "max"):
        test = "<" if operator == "min" else ">"
        return f"{variable} = {value} {test} {variable} ? {value} : {variable};"
    if operator in ("&&", "||"):
        return f"{variable} = ({ctype})({variable} != 0 {operator} ({term}));"
    return f"{variable} = ({ctype})({variable} {operator} {value});"


def add_clause(draft: Draft, identifier: str, item: str) -> bool:
    """Returns whether the clause is on the target directive, where it implies a map."""
    for place in draft.form.reduction_places:
        draft.clauses[place].append(f"reduction({identifier}: {item})")
    return 0 in draft.form.reduction_places


def add_built_in(draft: Draft, name: str, is_array: bool) -> None:
    operator = draft.random.choice(OPERATORS)
    ctype = choose_type(draft, operator)
    start, term = start_and_term(draft, operator, ctype)
    if operator == "&" and ctype in SIGNED:
        draft.muted.add("sign-conversion")
    if operator in ("&&", "||") and ctype in REAL:
        draft.muted.add("float-conversion")
    value = f"({ctype}){start}"
    if not is_array:
        draft.declare(ctype, name, value)
        draft.body.append(statement(operator, ctype, f"@{name}", term))
        add_result(draft, name, [""], add_clause(draft, operator, name))
        return
    lower, length = draft.random.choice((0, 0, 1, 2)), draft.random.choice((1, 2, 3, 5))
    # For NVPTX, Clang 19 loses the end of a section whose size is no multiple of 4 bytes.
    length = 4 if "char" in ctype or "short" in ctype else length
    size = lower + length + draft.random.randrange(2)
    draft.declare(ctype, name, "{" + ", ".join([value] * size) + "}", f"[{size}]")
    draft.body.append(statement(operator, ctype, f"@{name}[{lower} + k % {length}]", term))
    is_whole = size == length and draft.chance(0.5)
    is_implied = add_clause(draft, operator, name if is_whole else f"{name}[{lower}:{length}]")
    add_result(draft, name, [f"[{i}]" for i in range(size)], is_implied and size == length)


def add_user_defined(draft: Draft, name: str) -> None:
    identifier, ctype, start, share, members = draft.random.choice(USER_DEFINED)
    draft.declare(ctype, name, start)
    draft.body.append(f"@{name} = {identifier}(@{name}, ({ctype}){share});")
    add_result(draft, name, list(members), add_clause(draft, identifier, name))


def add_reductions(draft: Draft) -> None:
    for index in range(draft.random.choice((0, 0, 1, 1, 1, 2, 3, 4))):
        if draft.chance(0.15):
            add_user_defined(draft, f"r{index}")
        else:
            add_built_in(draft, f"r{index}", is_array=draft.chance(0.2))
