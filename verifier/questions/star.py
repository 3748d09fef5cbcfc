"""The star number: the most points on which a concept has a neighbour at every point."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

import numpy as np

from verifier import _kernel
from verifier.engines.findings import Found, Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.question import KernelSearch, Question, Resources, Tick
from verifier.engines.search import SearchEngine, dense_kernel_matrix
from verifier.model.concept_class import storage_of
from verifier.render.views import MOST_LINES, View, grid_view
from verifier.runtime.plain import Json


class Star(Question):
    name = "star"
    heading = "Star number"
    witness_phrase = "a star of size {}"
    engines = {"search": SearchEngine, "sat": FormulaEngine, "ilp": FormulaEngine}
    search_type: ClassVar[type[_kernel.StarSearch]] = _kernel.StarSearch
    may_differ_later: ClassVar[bool] = False  # whether a point's concept is free on later points

    def first_witness(self) -> Json:
        return {"points": [], "concepts": [0]}

    def presolve(self, tick: Tick) -> Iterator[Found]:
        """Around the concept with fewest points, greedily, from the last place to the first."""
        tick()
        rows = storage_of(self.data).sets
        centre = int(np.diff(storage_of(self.data).starts).argmin())
        picked: dict[int, int] = {}
        held, flipped = set(rows[centre]), set[int]()
        for concept in sorted(range(len(rows)), key=lambda row: len(rows[row])):
            tick()
            differs = held.symmetric_difference(rows[concept])
            if (new := differs - flipped) and (self.may_differ_later or differs.isdisjoint(picked)):
                picked[min(new - held or new)] = concept
                flipped |= differs
        yield Found({"points": [*picked][::-1], "concepts": [centre, *reversed(picked.values())]})

    def kernel_search(self, resources: Resources) -> KernelSearch:
        matrix = dense_kernel_matrix(self.data, resources)
        return _Search(self.search_type(matrix, resources.memo_bytes))

    def view(self, witness: Json) -> View:
        size = len(witness["points"])
        concepts, points = self.lines_used(witness, min(size, MOST_LINES))
        grid = grid_view(self.data, list(concepts), list(points))
        marked = frozenset((i + 1, i) for i in range(len(grid.points)))
        caption = f"{self.witness_phrase.format(size)}. A dot marks where a row leaves the first"
        return View(caption[0].upper() + caption[1:], replace(grid, marked=marked))


class _Search:
    def __init__(self, search: _kernel.StarSearch) -> None:
        self._search = search

    def decide(self, size: int, budget: int | None, tick: Tick) -> Found | Refuted | None:
        found, refuted = self._search.decide(size, budget, tick)
        if found is not None:
            return Found({"points": found[1::2], "concepts": found[::2]})
        if refuted is None:
            return None
        return Refuted(
            size - 1, "every way to make a larger one fails", lambda: {"kind": "enumeration"}
        )


QUESTION = Star
