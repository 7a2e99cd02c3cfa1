"""A case while it is being put together."""

from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

from .forms import Form


@dataclass
class Draft:
    """In `body`, `@name` is `name` in the region and `want_name` in the serial reference.

    The body can use `k`, the logical iteration, and `v`, a value from 0 to 9,999 that depends on
    the input. The case runs in this order: declarations, reference, before, region, after.
    """

    random: Random
    form: Form
    trips: int = 0
    on_host: bool = False
    is_dynamic: bool = False
    device_clause: str = ""
    declarations: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    clauses: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    terms: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    # Warnings that Clang raises about code that it makes up for a clause.
    muted: set[str] = field(default_factory=set)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def add(self, leaf: str, clause: str) -> None:
        """Puts a clause on the directive that has this leaf construct, if one has."""
        place = self.form.place(leaf)
        if place is not None:
            self.clauses[place].append(clause)

    def declare(self, ctype: str, name: str, value: str, extent: str = "") -> None:
        """Declares a variable and its twin for the reference."""
        self.declarations.append(f"{ctype} {name}{extent} = {value};")
        self.declarations.append(f"{ctype} want_{name}{extent} = {value};")

    def operand(self, name: str, value: int | str, ctype: str = "int") -> str:
        """The value as a constant, or as a variable that the compiler cannot see through."""
        if self.chance(0.5):
            return str(value)
        self.declarations.append(f"{ctype} {name} = ({ctype})opaque((long){value});")
        return name

    def surround(self, before: list[str], after: list[str]) -> None:
        """Adds steps around the region, inside all earlier ones."""
        self.before += before
        self.after[:0] = after

    def data(self, directive: str) -> str:
        return f"#pragma omp target {directive} {self.device_clause}".rstrip()
