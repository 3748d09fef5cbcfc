"""A question whose witness is a complete shattered tree."""

from collections.abc import Iterable

from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.question import Question
from verifier.engines.search import SearchEngine
from verifier.render.text import tree_lines
from verifier.render.views import View, tree_view
from verifier.runtime.plain import Json


class DeepestTree(Question):
    name = "ldim"
    witness_phrase = "a shattered tree of depth {}"
    engines = {"search": SearchEngine, "sat": FormulaEngine, "ilp": FormulaEngine}
    proved_by_default = True

    def first_witness(self) -> Json:
        return {"concept": 0}

    def view(self, witness: Json) -> View:
        return tree_view(witness, self.data)

    def part_of_tree(self, witness: Json, levels: int | None, path: str) -> View:
        return tree_view(witness, self.data, levels, path)

    def witness_lines(self, witness: Json) -> Iterable[str]:
        return tree_lines(witness, self.data)
