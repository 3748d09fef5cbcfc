"""The hollow star number: the most points with a pattern that just fails to be a concept's."""

from dataclasses import replace

from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.question import Question
from verifier.render.views import MOST_LINES, View, grid_view
from verifier.runtime.plain import Json


class HollowStar(Question):
    name = "hollow_star"
    heading = "Hollow star number"
    witness_phrase = "a hollow star of size {}"
    engines = {"sat": FormulaEngine, "ilp": FormulaEngine}

    def first_witness(self) -> Json:
        return {"points": [], "concepts": []}

    def view(self, witness: Json) -> View:
        grid = grid_view(self.data, *(witness[key][:MOST_LINES] for key in ("concepts", "points")))
        caption = (
            f"A hollow star of size {len(witness['points'])}. "
            "A dot marks where a row leaves the pattern that no concept shows"
        )
        return View(caption, replace(grid, marked=frozenset(enumerate(range(len(grid.points))))))


QUESTION = HollowStar
