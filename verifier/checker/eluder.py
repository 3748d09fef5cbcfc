"""Eluder dimension. Its witness is a star's, but that each concept is free on later points."""

from .star import StarRules


class EluderRules(StarRules):
    def allows(self, flipped: list[int], own: int) -> bool:
        return flipped[:1] == [own]

    def reaches(
        self, fitting: int, sides: list[int], more: int, near: tuple[int, ...] = ()
    ) -> bool:
        """Whether `more` labelled points in turn can each shrink `fitting`, and leave a concept."""
        spaces = {fitting}
        for left in range(more, 0, -1):
            smaller = set()
            for space in spaces:
                self.tick()
                parts = {space & side for side in sides} - {0, space}
                if _rank(parts, space) >= left:
                    # A part inside another allows no longer sequence.
                    smaller |= {p for p in parts if not any(p != q == p | q for q in parts)}
            spaces = smaller
        return bool(spaces)


def _rank(parts: set[int], space: int) -> int:
    """A sequence's sides are independent over GF(2), even together with the whole space."""
    basis = [space]
    for vector in parts:
        for known in basis:
            vector = min(vector, vector ^ known)
        if vector:
            basis.append(vector)
    return len(basis) - 1
