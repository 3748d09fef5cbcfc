"""Testing our axioms for "B is large in A", where B is a nonempty subset of A, a set of concepts.

reflexive   A is large in A.
upward      If C ⊆ B ⊆ A and C is large in A, then B is large in A,
downward    and C is large in B.
exclusive   The two sides of a point are never both large in A.
bounded     A chain of sets, each a proper subset that is not large in the one before, is short.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache

import numpy as np

from verifier.learning.outcome import Outcome, reporting
from verifier.learning.spaces import Space, VersionSpaces
from verifier.model.concept_class import storage_of
from verifier.runtime.errors import InputError

Relation = Callable[[Space, Space], bool]  # of the part, and of the whole
Concept = frozenset[int]
OwnRelation = Callable[[frozenset[Concept], frozenset[Concept]], bool]

AXIOMS = ("reflexive", "upward", "downward", "exclusive", "bounded")
MOST_CONCEPTS_EXHAUSTED = 12
_TRIALS_PER_CHAIN = 25


@dataclass(frozen=True)
class Violation:
    """The sets, as rows and largest first: A; A, B and C; A and its two sides; or the chain."""

    axiom: str
    sets: tuple[tuple[int, ...], ...]
    point: int | None


@dataclass(frozen=True, kw_only=True)
class LargenessResult(Outcome):
    """Unless `exhaustive`, `chain` is a lower bound, and `holds` is False or None."""

    ldim: int
    majority: str
    exhaustive: bool
    sets_tried: int
    chain: int
    chain_sets: tuple[tuple[int, ...], ...]
    max_chain: int | None
    violations: tuple[Violation, ...]
    holds: bool | None
    _is_proved: bool = field(repr=False)  # a relation of the user's own may simply fail

    @property
    def _breaks_theory(self) -> bool:
        return self._is_proved and self.holds is False


@dataclass(frozen=True)
class Majority:
    name: str
    is_large: Relation
    max_chain: int | None
    is_proved: bool


def named_majority(spaces: VersionSpaces, name: str) -> Majority:
    dimension = lru_cache(1 << MOST_CONCEPTS_EXHAUSTED)(spaces.dimension)

    def keeps_ldim(part: Space, whole: Space) -> bool:
        return spaces.reaches(part, dimension(whole))

    def has_most(part: Space, whole: Space) -> bool:
        return 2 * part.bit_count() > whole.bit_count()

    if name == "ldim":
        return Majority(name, keeps_ldim, spaces.ldim, True)
    return Majority(name, has_most, spaces.data.concepts.bit_length() - 1, True)


def own_majority(
    spaces: VersionSpaces, name: str, function: OwnRelation, max_chain: int | None
) -> Majority:
    concept = cache(lambda row: frozenset(storage_of(spaces.data).sets[row]))
    remembered = max(2, 2**16 // spaces.data.concepts)
    members = lru_cache(remembered)(lambda s: frozenset(map(concept, spaces.rows(s).tolist())))

    def is_large(part: Space, whole: Space) -> bool:
        answer = function(members(part), members(whole))
        if not isinstance(answer, bool | np.bool_):
            raise InputError(f"the relation must return True or False, not {answer!r:.50}")
        return bool(answer)

    return Majority(name, is_large, max_chain, False)


class Examination:
    """Keeps the first violation of each axiom, and the longest chain."""

    def __init__(self, spaces: VersionSpaces, majority: Majority) -> None:
        self._spaces, self._majority = spaces, majority
        self._large, self._bound = majority.is_large, majority.max_chain
        self._violations: dict[str, Violation] = {}
        self._chain: tuple[Space, ...] = (spaces.whole,)
        self._tried = 0

    def exhaust(self) -> LargenessResult:
        spaces, whole = self._spaces, self._spaces.whole
        singles = [1 << row for row in spaces.rows(whole).tolist()]
        columns = {spaces.side(whole, point, 1): point for point in range(spaces.data.points)}
        large_in: dict[Space, set[Space]] = {}
        longest: dict[Space, tuple[Space, ...]] = {}
        with reporting(self._result):
            for space in sorted(_subsets(whole)):  # so each set comes after its subsets
                spaces.tick()
                large = large_in[space] = {p for p in _subsets(space) if self._large(p, space)}
                self._require("reflexive", space in large, space)
                # Any B between C and A is reached one concept at a time, from either end.
                for single in (single for single in singles if single & space):
                    rest = space ^ single
                    for part in (part for part in large if not part & single):
                        self._require("upward", part | single in large, space, part | single, part)
                        self._require("downward", part in large_in[rest], space, rest, part)
                for ones, point in columns.items():
                    if space & ones in large and space & ~ones in large:
                        self._both_large(space, point)
                small = (p for p in _subsets(space) if p != space and p not in large)
                longest[space] = (space, *max(map(longest.__getitem__, small), key=len, default=()))
                self._offer(longest[space])
                self._tried += 1
        return self._result(exhaustive=True)

    def sample(self, trials: int, rng: np.random.Generator) -> LargenessResult:
        with reporting(self._result):
            self._descend_tree()
            for trial in range(trials):
                self._spaces.tick()
                space = self._spaces.whole
                for _ in range(rng.integers(3)):
                    space = self._random_part(space, rng)
                self._try_set(space, rng)
                if trial % _TRIALS_PER_CHAIN == 0:
                    self._descend_at_random(rng)
                self._tried += 1
        return self._result()

    def _try_set(self, space: Space, rng: np.random.Generator) -> None:
        self._require("reflexive", self._large(space, space), space)
        middle = self._random_part(space, rng)
        if self._large(part := self._random_part(middle, rng), space):
            self._require("upward", self._large(middle, space), space, middle, part)
            self._require("downward", self._large(part, middle), space, middle, part)
        if (point := self._splitting_point(space, rng)) is not None:
            self._small_side(space, point)

    def _descend_tree(self) -> None:
        """Each node has a side that is not large, so this chain has Ldim steps."""
        node, chain = self._spaces.tree, [self._spaces.whole]
        while "point" in node and (label := self._small_side(chain[-1], node["point"])) is not None:
            chain.append(self._spaces.side(chain[-1], node["point"], label))
            self._offer(tuple(chain))
            node = node[str(label)]

    def _descend_at_random(self, rng: np.random.Generator) -> None:
        """Bisects a random order of the concepts for the longest start that is not large."""
        order, chain = rng.permutation(self._spaces.rows(self._spaces.whole)), [self._spaces.whole]
        while True:
            small, large = 0, chain[-1].bit_count()
            while large - small > 1:
                self._spaces.tick()
                size = (small + large) // 2
                is_large = self._large(self._spaces.space_of(order[:size]), chain[-1])
                small, large = (small, size) if is_large else (size, large)
            if not small:
                return self._offer(tuple(chain))
            chain.append(self._spaces.space_of(order[:small]))

    def _random_part(self, space: Space, rng: np.random.Generator) -> Space:
        """A side of a point, or a subset that is tiny, or nearly all, or of any size."""
        kind, rows = rng.integers(4), self._spaces.rows(space)
        if kind == 0 and (point := self._splitting_point(space, rng)) is not None:
            return self._spaces.side(space, point, int(rng.integers(2)))
        few = int(len(rows) ** rng.random())
        size = {1: few, 2: max(1, len(rows) - few)}.get(int(kind), rng.integers(len(rows)) + 1)
        return self._spaces.space_of(rng.choice(rows, size, replace=False))

    def _splitting_point(self, space: Space, rng: np.random.Generator) -> int | None:
        points = np.flatnonzero(self._spaces.ones(space) % space.bit_count())
        return int(rng.choice(points)) if len(points) else None

    def _small_side(self, space: Space, point: int) -> int | None:
        for label in (0, 1):
            if not self._large(self._spaces.side(space, point, label), space):
                return label
        self._both_large(space, point)
        return None

    def _both_large(self, space: Space, point: int) -> None:
        sides = (self._spaces.side(space, point, label) for label in (0, 1))
        self._require("exclusive", False, space, *sides, point=point)

    def _offer(self, chain: tuple[Space, ...]) -> None:
        if len(chain) > len(self._chain):
            self._chain = chain
            self._require("bounded", self._bound is None or len(chain) - 1 <= self._bound, *chain)

    def _require(self, axiom: str, holds: bool, *sets: Space, point: int | None = None) -> None:
        if not holds and axiom not in self._violations:
            self._violations[axiom] = Violation(axiom, tuple(map(self._rows, sets)), point)

    def _rows(self, space: Space) -> tuple[int, ...]:
        return tuple(self._spaces.rows(space).tolist())

    def _result(self, exhaustive: bool = False) -> LargenessResult:
        return LargenessResult(
            ldim=self._spaces.ldim,
            majority=self._majority.name,
            _is_proved=self._majority.is_proved,
            exhaustive=exhaustive,
            sets_tried=self._tried,
            chain=len(self._chain) - 1,
            chain_sets=tuple(map(self._rows, self._chain)),
            max_chain=self._bound,
            violations=tuple(self._violations[a] for a in AXIOMS if a in self._violations),
            holds=False if self._violations else exhaustive or None,
            _data=self._spaces.data,
        )


def _subsets(space: Space) -> Iterator[Space]:
    """The nonempty ones."""
    part = space
    while part:
        yield part
        part = (part - 1) & space
