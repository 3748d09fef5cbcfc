"""Eluder dimension. Its witness is a star's, but that each concept is free on later points."""

from .star import StarRules, labelled_points


class EluderRules(StarRules):
    """The *eluder dimension* (`eluder`) is the length of the longest sequence of points with a
    concept h such that, for each point, some concept differs from h there and at no earlier
    point."""

    title = "eluder dimension"

    def allows(self, flipped: list[int], own: int) -> bool:
        return flipped[:1] == [own]

    def has_witness(self, size: int) -> bool:
        """Whether so many labelled points in turn can each rule out a concept, and leave one."""
        everyone, sides = labelled_points(self.table, self.tick)
        spaces = {everyone}
        for left in range(size, 0, -1):
            smaller = set()
            for space in spaces:
                self.tick()
                parts = {space & side for side in sides} - {0, space}
                for part in parts if self._rank(parts, space) >= left else ():
                    self.tick()
                    # A part inside another allows no longer sequence.
                    if not any(part != other == part | other for other in parts):
                        smaller.add(part)
            spaces = smaller
        return bool(spaces)

    def _rank(self, parts: set[int], space: int) -> int:
        """A sequence's sides are independent over GF(2), even together with the whole space."""
        basis = [space]
        for vector in parts:
            self.tick()
            for known in basis:
                vector = min(vector, vector ^ known)
            if vector:
                basis.append(vector)
        return len(basis) - 1


RULES = EluderRules
