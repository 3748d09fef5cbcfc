"""Small classes to test on, and shrinking one that shows something."""

import random
from collections.abc import Callable, Iterator
from itertools import permutations

Matrix = list[list[int]]


def all_classes(points: int) -> Iterator[Matrix]:
    """Each nonempty class on this many points, once up to renaming the points.

    Flipping a column would change half-graphs, so it does not count as a renaming.
    """
    rows = [[row >> x & 1 for x in range(points)] for row in range(1 << points)]
    renamings = [
        [1 << sum(row[x] << position for position, x in enumerate(order)) for row in rows]
        for order in permutations(range(points))
    ]
    seen: set[int] = set()
    for subset in range(1, 1 << len(rows)):
        if subset not in seen:
            members = [row for row in range(len(rows)) if subset >> row & 1]
            seen.update(sum(image[row] for row in members) for image in renamings)
            yield [rows[row] for row in members]


def random_class(rng: random.Random, max_concepts: int, max_points: int) -> Matrix:
    density, points = rng.uniform(0.1, 0.9), rng.randint(1, max_points)
    return [
        [int(rng.random() < density) for _ in range(points)]
        for _ in range(rng.randint(1, max_concepts))
    ]


def shrink(matrix: Matrix, shows: Callable[[Matrix], bool]) -> Matrix:
    """Delete points and concepts while `shows` stays true, until no single deletion keeps it."""
    while True:
        before = matrix
        for x in reversed(range(len(matrix[0]))):
            smaller = [row[:x] + row[x + 1 :] for row in matrix]
            matrix = smaller if smaller[0] and shows(smaller) else matrix
        for h in reversed(range(len(matrix))):
            smaller = matrix[:h] + matrix[h + 1 :]
            matrix = smaller if smaller and shows(smaller) else matrix
        if matrix == before:
            return matrix


def as_text(matrix: Matrix) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in matrix)


def as_strings(matrix: Matrix) -> str:
    return " ".join("".join(map(str, row)) for row in matrix)
