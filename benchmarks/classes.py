"""Classes from learning theory, each built from its definition as a Boolean matrix."""

import itertools
import math
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.bool_]
Integers = NDArray[np.int64]
FAMILIES: dict[str, Callable[..., Matrix]] = {}


def write_class(name: str, path: Path) -> tuple[int, int]:
    """Writes a class such as "boxes 12 2" with rows and columns shuffled, and returns its shape."""
    title, *arguments = name.split()
    return write_matrix(_distinct([FAMILIES[title](*map(int, arguments))]), path)


def write_matrix(matrix: Matrix, path: Path) -> tuple[int, int]:
    rng = np.random.default_rng(0)
    digits = rng.permutation(rng.permutation(matrix), axis=1).astype(np.uint8) + ord("0")
    path.write_bytes(np.pad(digits, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes())
    return matrix.shape[0], matrix.shape[1]


def _family(build: Callable[..., Matrix]) -> Callable[..., Matrix]:
    FAMILIES[build.__name__] = build
    return build


def _distinct(parts: Iterable[Matrix]) -> Matrix:
    seen: set[bytes] = set()
    for part in parts:
        packed = np.ascontiguousarray(np.packbits(part, axis=1))
        seen.update(packed.view(f"V{packed.shape[1]}").ravel().tolist())
    packed = np.frombuffer(b"".join(sorted(seen)), np.uint8).reshape(len(seen), -1)
    return np.unpackbits(packed, axis=1, count=part.shape[1]).astype(bool)


def _grid(side: int, dimension: int) -> Integers:
    """A column for each point, and a row for each coordinate."""
    return np.indices((side,) * dimension).reshape(dimension, -1)


def _literals(bits: int) -> Matrix:
    return np.vstack([_grid(2, bits) == 1, _grid(2, bits) == 0])


def _sublevel_sets(heights: Iterable[Integers]) -> Matrix:
    return _distinct(row < np.append(np.unique(row), np.inf)[:, None] for row in heights)


def _meets(factors: Matrix, most: int) -> Matrix:
    """The intersections of up to `most` of the factors."""
    rows = np.ones((1, factors.shape[1]), dtype=bool)
    for _ in range(most):
        rows = _distinct(itertools.chain([rows], (rows & factor for factor in factors)))
    return rows


def _with_empty_set(rows: Matrix) -> Matrix:
    return np.pad(rows, ((0, 1), (0, 0)))


@_family
def balls(bits: int) -> Matrix:
    """Hamming balls."""
    cube = _grid(2, bits)
    return _sublevel_sets((cube != centre[:, None]).sum(axis=0) for centre in cube.T)


@_family
def boxes(side: int, dimension: int) -> Matrix:
    """Boxes in a grid."""
    rows = np.ones((1, side**dimension), dtype=bool)
    for coordinate in _grid(side, dimension):
        rows = _distinct(rows & span[coordinate] for span in intervals(side))
    return rows


@_family
def conjunctions(bits: int) -> Matrix:
    return _with_empty_set(_meets(_literals(bits), bits))


@_family
def decision_lists(bits: int) -> Matrix:
    """With one literal in each test."""
    rows = np.repeat([[False], [True]], 2**bits, axis=1)
    for _ in range(bits):
        longer = (join(rows, test) for test in _literals(bits) for join in (np.minimum, np.maximum))
        rows = _distinct(itertools.chain([rows], longer))
    return rows


@_family
def flats(bits: int) -> Matrix:
    """Affine subspaces of GF(2)^bits, and the empty set."""
    odd = parities(bits)[1:]
    return _with_empty_set(_meets(np.vstack([odd, ~odd]), bits))


@_family
def halfplanes(side: int) -> Matrix:
    """On a square grid."""
    normals = itertools.product(range(-2 * side, 2 * side + 1), repeat=2)
    return _sublevel_sets(normal @ _grid(side, 2) for normal in normals if math.gcd(*normal) == 1)


@_family
def intervals(points: int, most: int = 1) -> Matrix:
    """Unions of up to `most` intervals."""
    ends = np.array(list(itertools.combinations_with_replacement(range(points + 1), 2 * most)))
    passed = ends[:, :, None] <= np.arange(points)
    return _distinct([np.logical_xor.reduce(passed, axis=1)])


@_family
def juntas(bits: int, most: int) -> Matrix:
    """Functions of up to `most` of the bits."""
    tables, weights = _grid(2, 2**most).T == 1, 2 ** np.arange(most)
    choices = itertools.combinations(_grid(2, bits), most)
    return _distinct(tables[:, weights @ np.array(chosen)] for chosen in choices)


@_family
def ltf(bits: int) -> Matrix:
    """Linear threshold functions. Up to five bits, no weight need exceed their number."""
    sums = (_grid(2 * bits + 1, bits).T - bits) @ _grid(2, bits)
    return _distinct(sums < threshold for threshold in range(-(bits**2), bits**2 + 2))


@_family
def matchings(pairs: int) -> Matrix:
    """Perfect matchings of a complete bipartite graph, on its edges."""
    partners = np.array(list(itertools.permutations(range(pairs))))
    return np.asarray(partners[:, :, None] == np.arange(pairs)).reshape(len(partners), -1)


@_family
def monotone(bits: int) -> Matrix:
    """Monotone Boolean functions."""
    rows = np.array([[False], [True]])
    for _ in range(bits):
        low, high = np.nonzero((rows[:, None] <= rows).all(axis=2))
        rows = np.hstack([rows[low], rows[high]])
    return rows


@_family
def monotone_dnf(bits: int, terms: int) -> Matrix:
    return ~_meets(~_meets(_grid(2, bits) == 1, bits), terms)


@_family
def orders(items: int) -> Matrix:
    """Linear orders, on the pairs of items."""
    places = np.array(list(itertools.permutations(range(items))))
    first, second = np.triu_indices(items, 1)
    return np.asarray(places[:, first] < places[:, second])


@_family
def paley(prime: int) -> Matrix:
    residues = np.arange(prime)
    return np.isin((residues - residues[:, None]) % prime, residues[1:] ** 2 % prime)


@_family
def parities(bits: int) -> Matrix:
    return np.asarray(_grid(2, bits).T @ _grid(2, bits) % 2 == 1)


@_family
def partitions(items: int) -> Matrix:
    """Equivalence relations, on the pairs of items. A block is named by its first item."""
    blocks = [[0]]
    for item in range(1, items):
        blocks = [[*known, block] for known in blocks for block in {*known, item}]
    first, second = np.triu_indices(items, 1)
    return np.asarray(np.array(blocks)[:, first] == np.array(blocks)[:, second])


@_family
def progressions(points: int) -> Matrix:
    """Arithmetic progressions."""

    def along(offset: int, step: int) -> Matrix:
        spans = intervals(len(range(offset, points, step)))
        rows = np.zeros((len(spans), points), dtype=bool)
        rows[:, offset::step] = spans
        return rows

    return _distinct(along(offset, step) for step in range(1, points) for offset in range(step))


@_family
def sparse_random(rows: int, points: int, percent: int) -> Matrix:
    return np.random.default_rng(1).random((rows, points)) < percent / 100
