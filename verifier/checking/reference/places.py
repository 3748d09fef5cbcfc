"""Which lines of a rectangle can stand at which places of a sequence.

A line has one label with all the earlier places of the other side, and the opposite label with all
the later ones. So for the first t of those, counted from their end, it needs that label with a line
that can stand at the t-th, and with t lines that can stand at any of them.
"""

from itertools import accumulate
from operator import or_

from .sequences import Rectangle, Sequences
from .table import bitset


def places_of(
    matrix: Sequences, rectangle: Rectangle, first: int, length: int
) -> list[list[int]] | None:
    """The lines that can stand at each place, or None if the places cannot be filled."""
    if length > sum(map(len, rectangle)):
        return None
    sides = [(first + place) % 2 for place in range(length)]
    fitting = [list(rectangle[side]) for side in sides]
    side, settled = 0, 0
    while settled < 2:
        matrix.tick()
        others = [
            bitset(fitting[place], matrix.sizes[1 - side])
            for place in range(side == first, length, 2)
        ]
        ends = [list(zip(row, accumulate(row, or_), strict=True)) for row in (others, others[::-1])]
        if any(_reach(-1, end) < len(others) for end in ends):
            return None
        settled += 1
        reaches = {}
        for line in set().union(*fitting[side != first :: 2]):
            earlier = matrix.bits[side][line] ^ -side  # a concept holds what is before it
            reaches[line] = _reach(earlier, ends[0]), _reach(~earlier, ends[1])
        for place in range(side != first, length, 2):
            before, after = (place + 1) // 2, (length - place) // 2
            kept = [i for i in fitting[place] if reaches[i][0] >= before and reaches[i][1] >= after]
            if len(kept) < len(fitting[place]):
                fitting[place], settled = kept, 0
        side = 1 - side
    return fitting


def _reach(matching: int, end: list[tuple[int, int]]) -> int:
    """How many places in a row the matching lines can fill, as far as these tests can tell."""
    for filled, (here, so_far) in enumerate(end):
        if not matching & here or (matching & so_far).bit_count() <= filled:
            return filled
    return len(end)
