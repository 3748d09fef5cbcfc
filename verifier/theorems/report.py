"""Every quantity and bound of a class, under one time limit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from verifier.catalogue import QUESTIONS
from verifier.checking.assurance import LEGEND, UNCHECKED
from verifier.engines.options import Options
from verifier.engines.question import Question
from verifier.engines.result import Result
from verifier.engines.several import NamedProgress, answer_in_turn, first_stop
from verifier.model.concept_class import ConceptClass
from verifier.questions import declaration, pose
from verifier.render.text import Shown
from verifier.runtime.clock import Deadline
from verifier.runtime.plain import Json
from verifier.runtime.words import interval
from verifier.theorems.inequalities import BoundStatus, all_hold, bounds_between, good_set_bound
from verifier.theorems.summary_rows import VERDICTS, bound_rows, quantity_rows, table_lines_of


@dataclass(frozen=True)
class Report(Shown):
    results: dict[str, Result]
    bounds: tuple[BoundStatus, ...]

    @property
    def holds(self) -> bool | None:
        return all_hold(self.bounds)

    @property
    def stopped(self) -> str | None:
        return first_stop(self.results.values())

    def to_json(self) -> Json:
        found = super().to_json()
        return {**found.pop("results"), **found, "holds": self.holds, "stopped": self.stopped}

    @property
    def _verdict(self) -> str:
        return f"{len(self.bounds)} bounds between these were tested. {VERDICTS[self.holds]}"

    def _lines(self, every_bound: bool = False) -> Iterable[str]:
        shown = [b for b in self.bounds if every_bound or b.status != "holds"]
        return [*table_lines_of(self.results, shown), "", self._verdict]

    def _repr_html_(self) -> str:
        from verifier.render.html import element, figure, folded, table
        from verifier.render.matrix import matrix_view

        bounds, ldim = table(bound_rows(self.bounds)), self.results["ldim"]
        parts = [
            element("p", f"Read as: {ldim.read_as}"),
            f"<h2>Values</h2>{table(quantity_rows(self.results))}<p>{LEGEND}</p>",
            f"<h2>Matrix</h2>{figure(matrix_view(ldim._question.original))}",
            "<h2>Witnesses</h2>",
        ]
        for result in self.results.values():
            question = result._question
            heading = f"{question.title}: {interval(result.lower, result.upper)}"
            parts.append(element("h3", heading) + figure(question.view(result.witness)))
        parts.append("<h2>Bounds</h2>" + folded(self._verdict, bounds, self.holds is False))
        return "\n".join(parts)


def survey(
    data: ConceptClass,
    epsilon: Fraction,
    everything: bool,
    options: Options,
    progress: NamedProgress | None,
) -> Report:
    # The catalogue has the fastest first, so the slow ones inherit the time that is left.
    questions = {
        name: pose(
            name, data, False, **{p.name: epsilon for p in kind.takes if p.name == "epsilon"}
        )
        for kind in map(declaration, QUESTIONS)
        for name in kind.reported or [kind.name, *kind.variants] * everything
    }
    results = answer_in_turn(questions, options, progress)
    if options.prove is None and first_stop(results.values()) != "interrupt":
        results |= _proved(results, questions, replace(options, prove=True), progress)
    good, dual = results["good"], results["dual_ldim"]
    majorities = good_set_bound(
        epsilon, data.points, (dual.lower, dual.upper), (good.lower, good.upper)
    )
    return Report(results, (*bounds_between(results, data.concepts), majorities))


def _proved(
    results: dict[str, Result],
    questions: dict[str, Question],
    options: Options,
    progress: NamedProgress | None,
) -> dict[str, Result]:
    """With the time that is left, values are found again with evidence, the quickest first."""
    unproved = [
        name
        for name, r in results.items()
        if r.value is not None and UNCHECKED in vars(r.assurance).values()
    ]
    unproved.sort(key=lambda name: results[name].seconds)
    if not Deadline.after(None).remaining():
        return {}
    again = answer_in_turn({name: questions[name] for name in unproved}, options, progress)
    return {name: result for name, result in again.items() if result.stopped is None}
