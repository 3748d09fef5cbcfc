"""What `ldim` and `vc` share on a class that is not 0/1, where moves take the place of points."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np

from concept_encodings import Instance
from concept_encodings.moves import Side, questions_of
from verifier.checking.reference import Value, rules_for
from verifier.engines.question import Question
from verifier.engines.tuning import Games
from verifier.model.concept_class import ConceptClass
from verifier.model.labelled import cells_of, flags_of
from verifier.questions.games.search import Board, TreeNode
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import TooLargeError
from verifier.runtime.plain import Json

_MOST_BITS = 1 << 27  # of all the sides


class OfMoves(Question):
    needs_bits = False

    def __init__(self, original: ConceptClass, dual: bool = False, errors: int = 0) -> None:
        super().__init__(original, dual)
        self.parameters = flags = flags_of(original)
        name = rules_for(self.name, flags).title_for(flags)
        margin = f" at margin {flags['margin']}" if "margin" in flags else ""
        self.heading = f"{name[0].upper()}{name[1:]}{margin}"

    @property
    def title(self) -> str:
        is_partial = "partial" in self.parameters
        return super().title + (" of a partial class" if is_partial else "")

    @cached_property
    def instance(self) -> Instance:
        rows: Sequence[Any] = cells_of(self.data)
        return Instance(rows, self.data.points, self.parameters)

    @cached_property
    def moves(self) -> "Moves":
        return Moves(self.instance)


class Moves:
    """The sides of all questions, numbered as the kernel has them."""

    def __init__(self, instance: Instance) -> None:
        self._concepts, words = instance.concepts, (len(instance.concepts) + 63) // 64
        self.sides: list[Side] = []
        sizes = []
        for question in questions_of(instance, Deadline.after(None).tick):
            self.sides += question
            sizes.append(len(question))
            if len(self.sides) * 64 * words > _MOST_BITS:
                raise TooLargeError(
                    "the class is too large for this search: concepts × sides of moves is over 2^27"
                )
        packed = b"".join(side.concepts.to_bytes(8 * words, "little") for side in self.sides)
        bits = np.frombuffer(packed, np.uint64).reshape(-1, words)
        starts, concepts = [0, *accumulate(sizes)], np.array(self._concepts)
        is_coarse = len(sizes) <= Games.MOST_THRESHOLDS_FOR_SYMMETRY * instance.points
        self.board = Board(bits, starts, concepts, len(instance.rows), 0, self._tree, is_coarse)

    def _tree(self, nodes: Sequence[TreeNode], depth: Value) -> Json:
        def subtree(number: int, left: int, levels: int) -> Json:
            if levels == 0:
                return {"concept": self._concepts[(left & -left).bit_length() - 1]}
            first, second, *below = nodes[number]
            (a, under_a), (b, under_b) = sorted(zip((first, second), below, strict=True))
            zero, one = self.sides[a], self.sides[b]
            return {
                "point": zero.point,
                "labels": [zero.label, one.label],
                "0": subtree(under_a, left & zero.concepts, levels - 1),
                "1": subtree(under_b, left & one.concepts, levels - 1),
            }

        return subtree(len(nodes) - 1, (1 << len(self._concepts)) - 1, depth)
