"""Games on version spaces. Their rules differ only in how the values of a move's sides combine.

Values are whole multiples of a small unit, and `one` is the number of units in 1.
"""

from abc import abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import cache, cached_property
from math import floor

from .boards import Board
from .fields import RejectedError, array, integer, record, require
from .rules import Rules

MOST_ERRORS = 50


class GameRules(Rules):
    has_one_formula = False
    errors = 0

    @abstractmethod
    def combine(self, a: int, b: int, one: int) -> int:
        """The value of a move, rounded up. It never falls as a side's value grows."""

    @abstractmethod
    def limit(self, space: int, one: int) -> int:
        """What no witness beats, by the number of concepts alone."""

    def unplayed(self, space: int) -> int:
        """What a tree may claim where it stops. A concept can make all the errors it has left."""
        return self.board.most_errors(space)

    def needs_no_moves(self, space: int, bound: int, one: int) -> bool:
        """If each move cuts off a single concept, the same holds in every part of the space, and
        the order of the moves makes no difference."""
        count, value = space.bit_count(), 0
        moves = ([side.bit_count() for side in sides if side] for sides in self.board.moves(space))
        if self.errors or any(len(sizes) > 1 and max(sizes) < count - 1 for sizes in moves):
            return False
        for _ in range(count - 1):
            value = self.combine(0, value, one)
        return value >= bound if self.minimises else value <= bound

    def threats(self, space: int, bound: int) -> list[list[int]]:
        """The sides of each question that may be worth more than an upper bound."""
        return list(self.board.moves(space))

    def read_errors(self, parameters: object) -> None:
        if parameters != {}:
            (errors,) = record(parameters, "the parameters", "errors")
            self.errors = integer(errors, "the number of errors", MOST_ERRORS + 1)

    @cached_property
    def board(self) -> Board:
        return Board(self.table, self.errors)

    def size_bound(self) -> int | Fraction:
        one = self._units(1)
        return self._number(self.limit(self.board.whole, one), one)

    def witness_size(self, witness: object) -> int | Fraction:
        """A node is a point and, for the answers 0 and 1, a later node or null."""
        nodes = array(record(witness, "the witness", "nodes")[0], "the nodes")
        spaces, depths, moves = {0: self.board.whole}, {0: 1}, []
        for number, node in enumerate(nodes):
            self.tick()
            require(bool(spaces.get(number)), f"no concept comes to node {number}")
            point, *children = array(node, "a node", 3)
            sides = self.board.sides(spaces[number], integer(point, "a point", self.table.points))
            require(all(sides) or not self.minimises, f"node {number} tells no concepts apart")
            for side, child in zip(sides, children, strict=True):
                if child is not None:
                    require(number < integer(child, "a node", len(nodes)), "a node must lead on")
                    require(spaces.setdefault(child, side) == side, f"node {child} has two spaces")
                    depths[child] = max(depths.get(child, 0), depths[number] + 1)
            moves.append((sides, children))
        one = self._units(1 << max(depths.values()))
        values = {0: one * self.unplayed(self.board.whole)}
        for number, (sides, children) in reversed(list(enumerate(moves))):
            self.tick()
            a, b = (
                one * self.unplayed(side) if child is None else values[child]
                for side, child in zip(sides, children, strict=True)
            )
            # An answer that costs no concept anything can be given until the learner gives in.
            is_free = [side == spaces[number] for side in sides]
            values[number] = one + (b, a)[is_free[1]] if any(is_free) else self.combine(a, b, one)
        return self._number(values[0], one)

    def by_values(self, bound: int | Fraction, spaces: object) -> None:
        """Each entry has a bound, a space that earlier entries hold to it, and renamed copies."""
        entries = [array(entry, "an entry", 2) for entry in array(spaces, "the spaces")]
        claims = [self.read_bound(claim, "an entry's bound") for claim, _ in entries]
        one = self._units(max((claim.denominator for claim in claims), default=1))
        known: dict[int, int] = {}
        by_count = cache(lambda count: self.limit((1 << count) - 1, one))

        def limit(space: int) -> int:
            if (found := known.get(space)) is not None:
                return found
            return self.limit(space, one) if self.errors else by_count(space.bit_count())

        for number, (claim, (_, copies)) in enumerate(zip(claims, entries, strict=True)):
            self.tick()
            space, *others = self.board.read_copies(copies)
            held = floor(claim * one)
            is_shown = self._moves_hold(space, held, known, limit, one)
            if not (is_shown or self.needs_no_moves(space, held, one)):
                raise RejectedError(f"the bound of entry {number} does not follow")
            known |= dict.fromkeys((space, *others), held)
        shown = self._number(limit(self.board.whole), one)
        is_enough = shown >= bound if self.minimises else shown <= bound
        require(is_enough, f"the entries give {shown}, not {bound}")

    def _moves_hold(
        self, space: int, bound: int, known: dict[int, int], limit: Callable[[int], int], one: int
    ) -> bool:
        """A side is never worth more than its space, nor than another side that holds it.

        For a lower bound, one side that needs as much is therefore enough. For an upper bound, a
        side may be taken to keep the bound itself: if the space exceeded it by r, then so would
        that side at most, and the move would by at most r / 2, unless both sides did so. But a
        move with two such sides does not pass.
        """
        if self.minimises:
            moves = [(limit(a), limit(b)) for a, b in self.board.moves(space) if a and b]
            worst = min((self.combine(a, b, one) for a, b in moves), default=0)
            return worst >= bound or any(max(move) >= bound for move in moves)
        questions = self.threats(space, bound)
        listed = [side for sides in questions for side in sides if known.get(side, bound) < bound]

        def from_inside(side: int) -> int:
            return min([limit(side), *(known[other] for other in listed if side | other == other)])

        def keeps_bound(sides: list[int], limit: Callable[[int], int]) -> bool:
            *_, a, b = sorted(map(limit, sides))
            return self.combine(min(a, bound), min(b, bound), one) <= bound

        return all(keeps_bound(q, limit) or keeps_bound(q, from_inside) for q in questions)

    def _units(self, least: int) -> int:
        return 1 if self.is_whole else max(least, 2 << len(self.table.rows).bit_length())

    def _number(self, value: int, one: int) -> int | Fraction:
        return value if self.is_whole else Fraction(value, one)
