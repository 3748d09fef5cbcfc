"""The deepest shattered tree of moves."""

from collections.abc import Iterable

from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.question import KernelSearch, Resources
from verifier.engines.search import SearchEngine
from verifier.questions.games.search import GameSearch
from verifier.questions.moves import OfMoves
from verifier.render.text import tree_lines
from verifier.render.views import View, tree_view
from verifier.runtime.plain import Json


class TreeOfMoves(OfMoves):
    name = "ldim"
    witness_phrase = "a shattered tree of depth {}"
    engines = {"search": SearchEngine, "sat": FormulaEngine, "ilp": FormulaEngine}
    proved_by_default = True

    def first_witness(self) -> Json:
        return {"concept": 0}

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return GameSearch(self.moves.board, "LDIM", resources)

    def view(self, witness: Json) -> View:
        return tree_view(witness, self.data)

    def part_of_tree(self, witness: Json, levels: int | None, path: str) -> View:
        return tree_view(witness, self.data, levels, path)

    def witness_lines(self, witness: Json) -> Iterable[str]:
        return tree_lines(witness, self.data)
