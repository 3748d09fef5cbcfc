from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

# Where each line starts, and the items of the lines end to end.
_Lines = tuple[NDArray[np.int64], NDArray[np.int32]]

class RejectedError(Exception): ...

def transposed(rows: _Lines, points: int) -> _Lines: ...
def distinct(rows: _Lines) -> NDArray[np.int32]: ...
def write_text(rows: _Lines, write: Callable[[bytes], None]) -> None: ...
def tree_depth(rows: _Lines, points: int, tree: object) -> int: ...
def longest_chain(
    rows: _Lines,
    points: int,
    concepts: NDArray[np.int32],
    may_end_empty: bool,
    most: int,
    tick: Callable[[], None],
) -> int: ...
def shatters(
    rows: _Lines,
    columns: _Lines,
    concepts: NDArray[np.int32],
    size: int,
    symmetries: list[list[tuple[int, int, int]]],
    tick: Callable[[], None],
) -> bool: ...
def pack(nodes: object, with_maps: bool) -> NDArray[np.int32]: ...
def check_strategy(
    rows: _Lines,
    columns: _Lines,
    concepts: NDArray[np.int32],
    packed: NDArray[np.int32],
    with_maps: bool,
    upper: int,
    threads: int,
    tick: Callable[[], None],
) -> None: ...
def pack_ends(nodes: object) -> NDArray[np.int32]: ...
def check_ends(
    rows: _Lines,
    columns: _Lines,
    packed: NDArray[np.int32],
    first: int,
    length: int,
    tick: Callable[[], None],
) -> None: ...
def has_sequence(
    rows: _Lines,
    columns: _Lines,
    first: int,
    length: int,
    side: int,
    distinct: bool,
    tick: Callable[[], None],
) -> bool: ...
def has_biclique(
    rows: _Lines, columns: _Lines, label: int, concepts: int, points: int, tick: Callable[[], None]
) -> bool: ...
def has_star(
    rows: _Lines, columns: _Lines, concepts: NDArray[np.int32], size: int, tick: Callable[[], None]
) -> bool: ...
def first_taught(
    rows: _Lines,
    points: int,
    targets: list[int],
    rivals: list[int],
    count: int,
    tick: Callable[[], None],
) -> int: ...
def regular_parts(
    columns: _Lines,
    parts: list[list[int]],
    budgets: list[int],
    dense: list[object],
    tick: Callable[[], None],
) -> int: ...
