"""Blocks of equal entries: distinct concepts that all hold, or all lack, some distinct points."""

from collections.abc import Callable

from .sequences import Sequences
from .table import Table, bitset, heavy


@heavy
def has_biclique(
    table: Table, label: int, concepts: int, points: int, tick: Callable[[], None]
) -> bool:
    matrix = Sequences(table, tick)
    kept = matrix.without_twins(matrix.whole)
    side = len(kept[1]) <= len(kept[0])
    more, shared = (points, concepts) if side else (concepts, points)
    everything = bitset(kept[1 - side], matrix.sizes[1 - side])

    def extends(lines: list[int], more: int) -> bool:
        """Each line is what it has in common with those chosen. The sparsest is tried first, and
        is then left out."""
        if more == 0:
            return True
        lines = sorted((line for line in lines if line.bit_count() >= shared), key=int.bit_count)
        for i in range(len(lines) - more + 1):
            tick()
            if extends([line & lines[i] for line in lines[i + 1 :]], more - 1):
                return True
        return False

    return extends([(matrix.bits[side][i] ^ (label - 1)) & everything for i in kept[side]], more)
