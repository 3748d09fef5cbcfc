"""What the games on version spaces share: one search, a tree as the witness, and its picture."""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar, cast

from verifier.checking.reference.boards import Board
from verifier.checking.reference.games import MOST_ERRORS
from verifier.engines.question import KernelSearch, Parameter, Question, Resources
from verifier.engines.search import SearchEngine
from verifier.engines.tuning import Games
from verifier.model.concept_class import ConceptClass
from verifier.questions.games.search import GameSearch, zero_one_board
from verifier.render.text import tree_lines
from verifier.render.views import View, tree_view
from verifier.runtime.arguments import require_integer
from verifier.runtime.errors import TooLargeError
from verifier.runtime.plain import Json

ERRORS = Parameter(
    "errors", "The concept may contradict K answers.", "K", is_count=True, in_formulas=False
)


def require_errors(errors: int) -> int:
    return require_integer("the number of errors", errors, 0, MOST_ERRORS)


class GameEngine(SearchEngine):
    def close_bounds(self) -> None:
        """A tree is shown even where the number of concepts gives the bound."""
        with suppress(*[TooLargeError] * self._bounds.settled):
            self.take_best_tree(Games.FIRST_TURN)
        self.narrow_bounds()

    def take_best_tree(self, budget: int) -> None:
        """The search's, which is at least as good as that of the most even moves."""
        reached, _ = self.search.narrow(None, budget, self._bounds.tick)
        self._bounds.adopt(self.search.found(reached, self._bounds.tick))

    def narrow_bounds(self) -> None:
        super().close_bounds()

    @property
    def search(self) -> GameSearch:
        return cast(GameSearch, self._search)


class Game(Question):
    engines = {"search": GameEngine}
    rules: ClassVar[str]  # a member of the kernel's `Game`
    tree_name: ClassVar[str]

    def __init__(self, original: ConceptClass, dual: bool = False, errors: int = 0) -> None:
        super().__init__(original, dual)
        self.errors = require_errors(errors)
        self.parameters = {"errors": self.errors} if errors else {}

    @property
    def title(self) -> str:
        errors = f" with {self.errors} error{'s' * (self.errors > 1)}" * bool(self.errors)
        return super().title + errors

    def first_witness(self) -> Json:
        return {"nodes": []}

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return GameSearch(zero_one_board(self.data, self.errors), self.rules, resources)

    def view(self, witness: Json) -> View:
        return self.part_of_tree(witness, None, "")

    def part_of_tree(self, witness: Json, levels: int | None, path: str) -> View:
        return tree_view(self._nested(witness), self.data, levels, path, self.tree_name)

    def witness_lines(self, witness: Json) -> Iterable[str]:
        return tree_lines(self._nested(witness), self.data)

    def _nested(self, witness: Json) -> Json:
        """In the form of a shattered tree, with the concepts that are left at each node."""
        board = Board(self.checker().rules.table, self.errors)
        every_row, nodes = (1 << self.data.rows) - 1, witness["nodes"]

        def leaf(space: int) -> Json:
            rows = space & every_row
            return {"concept": (rows & -rows).bit_length() - 1, "concepts": rows.bit_count()}

        spaces, trees = {0: board.whole}, {0: leaf(board.whole)}
        for number, (point, *children) in enumerate(nodes):
            spaces |= zip(children, board.sides(spaces[number], point), strict=True)
        for number, (point, *children) in reversed(list(enumerate(nodes))):
            sides = board.sides(spaces[number], point)
            zero, one = (trees[c] if c else leaf(s) for c, s in zip(children, sides, strict=True))
            depth = 1 + max(zero.get("depth", 0), one.get("depth", 0))
            count = leaf(spaces[number])["concepts"]
            trees[number] = {"point": point, "0": zero, "1": one, "depth": depth, "concepts": count}
        return trees[0]
