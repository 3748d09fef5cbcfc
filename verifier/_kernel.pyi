from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

class Matrix:
    def __init__(
        self, starts: NDArray[np.int64], items: NDArray[np.int32], points: int
    ) -> None: ...

class LdimSearch:
    def __init__(self, matrix: Matrix, memo_bytes: int, proof_bytes: int) -> None: ...
    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> tuple[list[int] | None, int | None]: ...
    def refutation(self, root: int) -> list[tuple[list[int], list[tuple[int, int]]]]: ...

def find_hints(
    clauses: Sequence[Sequence[int]], proof: str
) -> list[tuple[list[int], list[int]]] | None: ...
