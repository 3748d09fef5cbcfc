"""What every encoding takes and gives."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal

from concept_encodings.model import Model


@dataclass(frozen=True)
class Instance:
    """A matrix, with each row as the sorted tuple of its points, and a question's parameters."""

    rows: Sequence[tuple[int, ...]]
    points: int
    parameters: Mapping[str, Any]

    @cached_property
    def concepts(self) -> list[int]:
        """The first of each group of equal rows, in order."""
        return self._firsts(self.rows)

    @cached_property
    def columns(self) -> list[tuple[int, ...]]:
        """For each point, the positions in `concepts` of those that hold it."""
        columns: list[list[int]] = [[] for _ in range(self.points)]
        for position, row in enumerate(self.concepts):
            for point in self.rows[row]:
                columns[point].append(position)
        return [tuple(column) for column in columns]

    @cached_property
    def distinct_points(self) -> list[int]:
        """The first of each group of equal columns, in order."""
        return self._firsts(self.columns)

    def _firsts(self, lines: Sequence[tuple[int, ...]]) -> list[int]:
        """Where vertices must be distinct, no line stands for its twins, as it may be taken."""
        return list(range(len(lines))) if self.parameters.get("distinct") else first_of_each(lines)

    def balanced_points(self, need: int) -> list[int]:
        """The distinct points with `need` or more concepts on each side."""
        most = len(self.concepts) - need
        return [x for x in self.distinct_points if need <= len(self.columns[x]) <= most]

    @cached_property
    def patterns(self) -> list[frozenset[int]]:
        """For each of `concepts`, which of the distinct points that are not constant it holds."""
        splitting = frozenset(self.balanced_points(1))
        return [splitting.intersection(self.rows[row]) for row in self.concepts]

    def ones_in(self, points: Sequence[int]) -> int:
        return sum(len(self.columns[x]) for x in points)


def in_both_kinds(
    name: str, build: Callable[..., "Encoded"], literals: Callable[[Instance, int], int]
) -> tuple["Encoding", ...]:
    """For an encoding whose `build` writes rows in place of some clauses if `linear`."""
    return (
        Encoding(name, 1, "cnf", partial(build, linear=False), literals),
        Encoding(f"{name}-linear", 1, "linear", partial(build, linear=True), literals),
    )


def first_of_each(items: Sequence[tuple[int, ...]]) -> list[int]:
    firsts: dict[tuple[int, ...], int] = {}
    for position, item in enumerate(items):
        firsts.setdefault(item, position)
    return list(firsts.values())


@dataclass(frozen=True)
class Encoded:
    model: Model
    decode: Callable[[set[int]], dict[str, Any]]  # from the true variables to a witness
    objective: Sequence[int] = ()  # what an `Optimum` counts


@dataclass(frozen=True)
class Encoding:
    name: str
    version: int
    kind: Literal["cnf", "linear"]
    build: Callable[[Instance, int], Encoded]
    literals: Callable[[Instance, int], int]  # at least as many as `build` would write

    @property
    def description(self) -> str:
        """Its variables and constraints in words: the opening of its module."""
        function = self.build.func if isinstance(self.build, partial) else self.build
        return (sys.modules[function.__module__].__doc__ or "").strip()
