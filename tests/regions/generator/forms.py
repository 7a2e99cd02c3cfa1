"""The directives that a case can be written with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Form:
    directives: tuple[str, ...]
    weight: int
    # The last directive has a loop of its own, inside the loops of the one before.
    has_inner_loop: bool = False

    def place(self, leaf: str) -> int | None:
        """The index of the directive that has this leaf construct."""
        return next((i for i, d in enumerate(self.directives) if leaf in d.split()), None)

    def has(self, leaf: str) -> bool:
        return self.place(leaf) is not None

    @property
    def last(self) -> int:
        return len(self.directives) - 1

    @property
    def loop_places(self) -> list[int]:
        return [self.last - 1, self.last] if self.has_inner_loop else [self.last]

    @property
    def reduction_places(self) -> list[int]:
        places = {self.place("teams"), self.last}
        return sorted(place for place in places if place is not None)


FORMS = (
    Form(("target teams distribute parallel for",), 10),
    Form(("target teams distribute parallel for simd",), 4),
    Form(("target", "teams distribute parallel for"), 2),
    Form(("target", "teams distribute parallel for simd"), 1),
    Form(("target teams", "distribute parallel for"), 2),
    Form(("target teams", "distribute parallel for simd"), 1),
    Form(("target", "teams", "distribute parallel for"), 2),
    Form(("target parallel for",), 3),
    Form(("target parallel for simd",), 1),
    Form(("target", "parallel for"), 1),
    Form(("target parallel", "for"), 1),
    Form(("target teams loop",), 3),
    Form(("target teams distribute",), 2),
    Form(("target teams distribute simd",), 1),
    Form(("target simd",), 1),
    Form(("target teams distribute", "parallel for"), 3, has_inner_loop=True),
    Form(("target", "teams distribute", "parallel for simd"), 1, has_inner_loop=True),
)
