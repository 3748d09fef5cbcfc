from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

class Matrix:
    def __init__(
        self, starts: NDArray[np.int64], items: NDArray[np.int32], points: int
    ) -> None: ...
    def columns(self) -> tuple[NDArray[np.int64], NDArray[np.int32]]: ...
    def distinct(self) -> NDArray[np.int32]: ...

class Symmetry(Enum):
    NEVER = 0
    WHERE_IT_PAYS = 1
    ALWAYS = 2

class LdimSearch:
    def __init__(
        self,
        matrix: Matrix,
        memo_bytes: int,
        proof_bytes: int,
        threads: int,
        symmetry: Symmetry = ...,
    ) -> None: ...
    def reaches(self, rows: NDArray[np.int32], depth: int, tick: Callable[[], None]) -> bool: ...
    def tree(self, rows: NDArray[np.int32], depth: int, tick: Callable[[], None]) -> list[int]: ...
    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> tuple[list[int] | None, int | None]: ...
    def strategy(self, root: int, tick: Callable[[], None]) -> tuple[NDArray[np.int32], bool]: ...

class Method(Enum):
    ENDS = 0
    PREFIXES = 1

class HalfgraphHunt:
    def __init__(
        self,
        matrix: Matrix,
        starts_with_concept: bool,
        ends_with_concept: bool,
        seed: int,
        distinct: bool = False,
    ) -> None: ...
    def improve(self, enough: int, budget: int, tick: Callable[[], None]) -> list[int]: ...

def greedy_staircase(
    matrix: Matrix, starts_with_concept: bool, ends_with_concept: bool, tick: Callable[[], None]
) -> list[int]: ...

class Intersections:
    def __init__(self, matrix: Matrix, may_end_empty: bool, memo_bytes: int) -> None: ...
    def height(self, below: int, budget: int, tick: Callable[[], None]) -> int | None: ...
    @property
    def at_least(self) -> int: ...
    @property
    def gave_up(self) -> bool: ...

class DistinctSearch:
    def __init__(self, matrix: Matrix) -> None: ...
    def decide(
        self, first: int, length: int, budget: int, tick: Callable[[], None]
    ) -> tuple[list[int] | None, int | None]: ...

class Bicliques:
    def __init__(self, matrix: Matrix) -> None: ...
    def decide(
        self, concepts: int, points: int, budget: int, tick: Callable[[], None]
    ) -> bool | None: ...
    @property
    def spent(self) -> int: ...

class HalfgraphSearch:
    COUNTED: int
    def __init__(
        self,
        matrix: Matrix,
        method: Method,
        memo_bytes: int,
        proof_bytes: int,
        patience: int | None = None,
    ) -> None: ...
    def decide(
        self, first: int, length: int, budget: int | None, tick: Callable[[], None]
    ) -> tuple[list[int] | None, int | None]: ...
    def trace(self, root: int, tick: Callable[[], None]) -> NDArray[np.int32]: ...

class VcSearch:
    def __init__(self, matrix: Matrix, threads: int, patience: int | None = None) -> None: ...
    def symmetries(self) -> list[list[list[int]]]: ...
    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> tuple[list[int] | None, int | None]: ...

class HintedProof:
    flaw: str
    unsupported: str
    numbers: int
    def __init__(
        self, clauses: Sequence[Sequence[int]], proof: memoryview, strict: bool, max_bytes: int
    ) -> None: ...
    def __len__(self) -> int: ...
    def step(self, index: int) -> list[object]: ...

class TeachingSearch:
    def __init__(self, matrix: Matrix, recursive: bool) -> None: ...
    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> tuple[bool | None, list[list[int]]]: ...

class StarSearch:
    def __init__(self, matrix: Matrix, memo_bytes: int) -> None: ...
    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> tuple[list[int] | None, int | None]: ...

class EluderSearch(StarSearch): ...  # the same methods

FRACTION_BITS: int

class Game(Enum):
    LDIM = 0
    RANDOMIZED = 1
    SELF_DIRECTED = 2
    MEMBERSHIP = 3

_Dyadic = tuple[int, list[int]]

class GameSearch:
    def __init__(
        self,
        sides: NDArray[np.uint64],
        starts: Sequence[int],
        height: int,
        game: Game,
        errors: int,
        renaming: bool,
        memo_bytes: int,
    ) -> None: ...
    def narrow(
        self,
        floor: _Dyadic | None,
        concepts: Sequence[int] | None,
        budget: int | None,
        tick: Callable[[], None],
    ) -> tuple[_Dyadic, _Dyadic]: ...
    def tree(self, tick: Callable[[], None]) -> list[list[int]]: ...
    def entries(
        self, limit: _Dyadic, most_numbers: int, tick: Callable[[], None]
    ) -> list[Any] | None: ...

class MoveSetSearch:
    def __init__(
        self, sides: NDArray[np.uint64], starts: Sequence[int], points: Sequence[int], height: int
    ) -> None: ...
    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> tuple[list[int] | None, int | None]: ...

def find_symmetries(
    matrix: Matrix, points: Sequence[int], flips: bool, tick: Callable[[], None]
) -> list[list[tuple[int, int, int]]]: ...

class PartitionRepair:
    def __init__(self, graph: Matrix, budgets: Sequence[int]) -> None: ...
    @property
    def spent(self) -> int: ...
    def repair(
        self,
        start: NDArray[np.int32],
        parts: int,
        keep_sizes: bool,
        seed: int,
        budget: int,
        tick: Callable[[], None],
    ) -> tuple[int, list[int]]: ...

class Schedule:
    def __init__(
        self,
        steps: int,
        cooling_steps: int,
        hottest: float,
        coldest: float,
        steps_per_weighing: int,
        weighings_per_relaxing: int,
    ) -> None: ...

def walk_on_a_tree(
    points: int,
    depth: int,
    limits: list[tuple[int, int, int, bool]],
    seed: int,
    schedule: Schedule,
    tick: Callable[[], None],
) -> tuple[list[int] | None, int]: ...
