"""Every quantity and bound of a class, under one time limit."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from verifier.assurance import LEGEND
from verifier.concept_class import ConceptClass
from verifier.engines.options import Options
from verifier.engines.several import NamedProgress, answer_in_turn, first_stop
from verifier.plain import Json
from verifier.questions import QUESTIONS, declaration, pose
from verifier.render.text import Shown
from verifier.result import Result
from verifier.theorems.inequalities import BoundStatus, all_hold, bounds_between, good_set_bound
from verifier.theorems.tables import VERDICTS, bound_rows, quantity_rows, table_lines_of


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

    def _lines(self) -> Iterable[str]:
        return [*table_lines_of(self.results, self.bounds), "", VERDICTS[self.holds]]

    def _repr_html_(self) -> str:
        from verifier.render.html import element, figure, table

        parts = [
            element("p", f"Read as: {self.results['ldim'].read_as}"),
            f"<h2>Quantities</h2>{table(quantity_rows(self.results))}<p>{LEGEND}</p>",
            f"<h2>Bounds</h2>{table(bound_rows(self.bounds))}<p>{VERDICTS[self.holds]}</p>",
            "<h2>Witnesses</h2>",
        ]
        for result in self.results.values():
            question = result._question
            parts.append(element("h3", question.title) + figure(question.view(result.witness)))
        return "\n".join(parts)


def survey(
    data: ConceptClass, epsilon: Fraction, options: Options, progress: NamedProgress | None
) -> Report:
    # The catalogue has the fastest first, so the slow ones inherit the time that is left.
    questions = {
        name: pose(
            name, data, False, **{p.name: epsilon for p in kind.takes if p.name == "epsilon"}
        )
        for kind in map(declaration, QUESTIONS)
        for name in kind.reported
    }
    results = answer_in_turn(questions, options, progress)
    good, dual = results["good"], results["dual_ldim"]
    majorities = good_set_bound(
        epsilon, data.points, (dual.lower, dual.upper), (good.lower, good.upper)
    )
    return Report(results, (*bounds_between(results, data.concepts), majorities))
