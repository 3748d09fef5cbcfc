"""The teaching dimension: the most points that it takes to tell a concept from all others."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from verifier import _kernel
from verifier.engines.findings import Found, Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.question import KernelSearch, Question, Resources, Tick
from verifier.engines.search import SearchEngine, dense_kernel_matrix
from verifier.model.concept_class import ConceptClass, concept_name, point_name, storage_of
from verifier.render.text import name_list
from verifier.render.views import MOST_LINES, View, grid_view
from verifier.runtime.plain import Json
from verifier.runtime.words import printable

_LISTED_SAMPLES = 12


class SampleQuestion(Question):
    """Its witness gives concepts a sample of points each."""

    engines = {"search": SearchEngine, "sat": FormulaEngine, "ilp": FormulaEngine}
    presolve_is_close = True

    def first_witness(self) -> Json:
        return {"samples": []}

    def witness_lines(self, witness: Json) -> Iterator[str]:
        data, samples = self.data, witness["samples"]
        for concept, points in self.shown_first(samples)[:_LISTED_SAMPLES]:
            name = printable(concept_name(data, concept))
            yield f"concept {name}: {_labelled(data, concept, points)}"
        if len(samples) > _LISTED_SAMPLES:
            yield f"and {len(samples) - _LISTED_SAMPLES:,} more (--json has them all)"

    def view(self, witness: Json) -> View:
        samples = self.shown_first(witness["samples"])[:MOST_LINES]
        points = sorted(
            list(dict.fromkeys(x for _, sample in samples for x in sample))[:MOST_LINES]
        )
        marked = {
            (j, i) for j, (_, own) in enumerate(samples) for i, x in enumerate(points) if x in own
        }
        grid = grid_view(self.data, [concept for concept, _ in samples], points)
        caption = (
            f"Samples for {len(samples)} of the {self.data.concepts:,} concepts, marked by dots"
        )
        return View(caption, replace(grid, marked=frozenset(marked)))

    def shown_first(self, samples: list[Any]) -> list[Any]:
        return sorted(samples, key=lambda sample: -len(sample[1]))


def _labelled(data: ConceptClass, concept: int, points: list[int]) -> str:
    return name_list(
        points, lambda x: f"{point_name(data, x)}={int(x in storage_of(data).sets[concept])}"
    )


class Teaching(SampleQuestion):
    name = "teaching"
    heading = "Teaching dimension"
    witness_phrase = "a sample of at most {} for each concept, which no other fits"

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return SampleSearch(self.data, resources, recursive=False)


class SampleSearch:
    def __init__(self, data: ConceptClass, resources: Resources, recursive: bool) -> None:
        self._recursive = recursive
        self._search = _kernel.TeachingSearch(dense_kernel_matrix(data, resources), recursive)

    def decide(self, size: int, budget: int | None, tick: Tick) -> Found | Refuted | None:
        possible, lists = self._search.decide(size, budget, tick)
        if possible is None:
            return None
        if possible:
            return Found({"samples": [[concept, sorted(points)] for concept, *points in lists]})
        (hard,) = lists
        if self._recursive:
            reason = f"each of {len(hard):,} concepts needs that many to be told from the others"
            return Refuted(
                size + 1, reason, lambda: {"kind": "hard-subclass", "concepts": sorted(hard)}
            )
        reason = "some concept needs that many"
        return Refuted(size + 1, reason, lambda: {"kind": "hard-concept", "concept": hard[0]})


QUESTION = Teaching
