"""The kernel's search for a game, and its findings as a certificate has them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from verifier import _kernel
from verifier.checking.reference import Value
from verifier.engines.findings import Found, Refuted
from verifier.engines.question import Resources, Tick
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.runtime.errors import TooLargeError
from verifier.runtime.plain import Json

# With this many, a denominator stays within the 4,000 digits that a certificate may have.
MOST_CELLS = 1 << 24
_BYTES_PER_NUMBER = 2  # of `proof_bytes`, which allows for their growth as Python objects
_MINIMISED = ("SELF_DIRECTED", "MEMBERSHIP")  # the kernel negates their values

TreeNode = Sequence[int]  # two sides, and for each an earlier node or -1


@dataclass(frozen=True)
class Board:
    sides: NDArray[np.uint64]  # for each answer to each question, the concepts that give it
    starts: Sequence[int]  # of each question's sides, and then their end
    concepts: NDArray[np.int64]  # the row of each
    rows: int
    errors: int
    witness: Callable[[Sequence[TreeNode], Value], Json]  # from a tree, root last, and its value
    may_have_copies: bool = True  # of a space, which are worth the time that it takes to see them


def zero_one_board(data: ConceptClass, errors: int) -> Board:
    if data.rows * data.points * (errors + 1) ** 2 > MOST_CELLS:
        size = "concepts × points" + " × (errors + 1)²" * bool(errors)
        raise TooLargeError(f"the class is too large for this search: {size} is over 2^24")
    concepts = storage_of(data).distinct
    ones = data.to_array()[concepts].T.astype(bool)
    sides = np.stack([~ones, ones], axis=1).reshape(-1, len(concepts))
    padded = np.pad(sides, ((0, 0), (0, -len(concepts) % 64)))
    sides = np.ascontiguousarray(np.packbits(padded, axis=1, bitorder="little")).view(np.uint64)
    return Board(sides, range(0, len(sides) + 1, 2), concepts, data.rows, errors, _shared_tree)


def _shared_tree(nodes: Sequence[TreeNode], _value: Value) -> Json:
    listed = []
    for first, _, *below in reversed(nodes):
        children = [None if child < 0 else len(nodes) - 1 - child for child in below]
        listed.append([first // 2, *(children[::-1] if first % 2 else children)])
    return {"nodes": listed}


class GameSearch:
    def __init__(self, board: Board, rules: str, resources: Resources) -> None:
        self._board, self._sign = board, -1 if rules in _MINIMISED else 1
        self._is_whole = rules != "RANDOMIZED"
        self._most_numbers = resources.proof_bytes // _BYTES_PER_NUMBER
        self._search = _kernel.GameSearch(
            board.sides,
            list(board.starts),
            len(board.concepts),
            getattr(_kernel.Game, rules),
            board.errors,
            resources.symmetry and board.may_have_copies,
            resources.memo_bytes,
        )

    def decide(self, size: int, budget: int | None, tick: Tick) -> Found | Refuted | None:
        reached, limit = self.narrow(None, budget, tick)
        if self._sign * reached < self._sign * size:
            reached, limit = self.narrow(size - self._sign, budget, tick)
        if self._sign * reached >= self._sign * size:
            return self.found(reached, tick)
        return self.refuted(limit, tick) if self._sign * limit < self._sign * size else None

    def narrow(
        self, floor: Value | None, budget: int | None, tick: Tick, within: list[int] | None = None
    ) -> tuple[Value, Value]:
        """Looks for a witness that beats the floor, or with none takes the most even moves. Returns
        the value that is reached, and the limit. `within` are places in the board's concepts."""
        given = None if floor is None else _words(Fraction(self._sign * floor))
        reached, limit = self._search.narrow(given, within, budget, tick)
        return self._value(*reached), self._value(*limit)

    def found(self, reached: Value, tick: Tick) -> Found:
        return Found(self._board.witness(self._search.tree(tick), reached))

    def refuted(self, limit: Value, tick: Tick) -> Refuted:
        reason = "a value for each version space that matters"
        return Refuted(limit, reason, partial(self._evidence, limit, tick))

    def _evidence(self, limit: Value, tick: Tick) -> Json:
        board = self._board
        entries = self._search.entries(
            _words(Fraction(self._sign * limit)), self._most_numbers, tick
        )
        if entries is None:
            raise TooLargeError("the evidence does not fit in memory")
        ours = (board.rows * np.arange(board.errors + 1)[:, None] + board.concepts).ravel().tolist()

        @cache
        def written(head: int, *tail: int) -> int | str:
            value = self._value(head, tail)
            return value if self._is_whole else str(value)

        for number, ((head, tail), copies) in enumerate(entries):
            tick()
            entries[number] = [written(head, *tail), [[ours[h] for h in c] for c in copies]]
        return {"kind": "values", "spaces": entries}

    def _value(self, head: int, tail: Sequence[int]) -> Value:
        for word in tail:
            head = head << 64 | word
        value = Fraction(self._sign * head, 1 << _kernel.FRACTION_BITS + 64 * len(tail))
        return int(value) if self._is_whole else value


def _words(value: Fraction) -> tuple[int, list[int]]:
    """As the kernel keeps a number whose denominator is a power of two."""
    head, rest = divmod(value * (1 << _kernel.FRACTION_BITS), 1)
    tail = []
    while rest:
        word, rest = divmod(rest * (1 << 64), 1)
        tail.append(word)
    return head, tail
