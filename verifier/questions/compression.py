"""The size of the smallest sample compression scheme, labelled or not."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import comb
from typing import Any

from concept_encodings.compression import needed_points
from verifier import _kernel
from verifier.checking.reference.compression import MOST_POINTS
from verifier.engines import tuning
from verifier.engines.findings import Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.question import Parameter, Question, Tick
from verifier.engines.search import kernel_matrix
from verifier.model.concept_class import ConceptClass, point_name
from verifier.render.text import name_list, table_lines
from verifier.render.views import MOST_LINES, GridView, View
from verifier.runtime.errors import TooLargeError
from verifier.runtime.plain import Json
from verifier.runtime.words import counted, printable, shortened

_PLAIN_SCHEME = "Keep the points that are labelled 1, and label all others 0"


class SchemeEngine(FormulaEngine):
    def close_bounds(self) -> None:
        """From below, as the formulas grow fast with the size."""
        bounds = self.bounds
        if not bounds.settled and len(needed_points(self.question.instance)) > MOST_POINTS:
            raise TooLargeError(
                f"a scheme is sought only on up to {MOST_POINTS} points, not counting those that "
                "are constant, or equal or opposite to another"
            )
        while not bounds.settled:
            size = bounds.lower if bounds.at_least is None else bounds.next_size
            bounds.record(self.decide(size), asked=size)


class Compression(Question):
    name = "compression"
    witness_phrase = "a scheme that keeps at most {} of a sample's points"
    takes = (Parameter("unlabelled", "The scheme sees points without labels.", is_switch=True),)
    variants = {"unlabelled_compression": {"unlabelled": True}}
    engines = {"sat": SchemeEngine, "ilp": SchemeEngine}

    def __init__(self, original: ConceptClass, dual: bool = False, unlabelled: bool = False):
        super().__init__(original, dual)
        self.parameters = {"unlabelled": True} if unlabelled else {}
        self.heading = f"{'Unlabelled sample' if unlabelled else 'Sample'} compression size"

    def first_witness(self) -> Json:
        return {"points": [], "scheme": []}

    def presolve(self, tick: Tick) -> Iterator[Refuted]:
        """Each pattern on a shattered set needs a rule of its own. SAT is poor at this count."""
        search, labels = (
            _kernel.VcSearch(kernel_matrix(self.data), 1, None),
            2 - len(self.parameters),
        )
        for size in range(1, MOST_POINTS + 1):
            if (points := search.decide(size, tuning.Games.FIRST_TURN, tick)[0]) is None:
                return
            lower, rules = 0, 1
            while rules < 1 << size:
                lower += 1
                rules += comb(size, lower) * labels**lower
            reason = f"fewer cannot serve all patterns on a shattered set of size {size}"
            yield Refuted(lower, reason, partial(dict, kind="counting", points=sorted(points)))

    def witness_lines(self, witness: Json) -> Iterator[str]:
        points, rules = witness["points"], witness["scheme"]
        if not rules:
            yield _PLAIN_SCHEME
            return
        names = name_list(points, partial(point_name, self.data))
        rows = [(self._sample(rule), " ".join(map(str, rule[2]))) for rule in rules[:MOST_LINES]]
        yield from table_lines([("kept", f"labels given to the points {names}"), *rows])
        if len(rules) > MOST_LINES:
            yield f"and {len(rules) - MOST_LINES:,} more (--json has them all)"
        if len(points) < self.data.points:
            yield "Each other point is constant, or equal or opposite to one of these."

    def view(self, witness: Json) -> View:
        points, rules = witness["points"], witness["scheme"][: 8 * MOST_LINES]
        grid = GridView(
            list(map(self._sample, rules)),
            [shortened(point_name(self.data, x)) for x in points],
            [list(map(bool, labelling)) for _, _, labelling in rules],
        )
        kept = {(j, points.index(x)) for j, rule in enumerate(rules) for x in rule[0]}
        caption = (
            f"The labelling for each sample that is kept, in {len(rules)} of the scheme's "
            f"{counted(len(witness['scheme']), 'rule')}. Dots mark the sample"
        )
        return View(caption if rules else _PLAIN_SCHEME, replace(grid, marked=frozenset(kept)))

    def _sample(self, rule: list[Any]) -> str:
        kept, labels, _ = rule
        names = [printable(shortened(point_name(self.data, x))) for x in kept]
        shown = names if labels is None else map("{}={}".format, names, labels)
        return "{" + ", ".join(shown) + "}"


QUESTION = Compression
