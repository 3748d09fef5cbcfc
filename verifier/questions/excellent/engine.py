"""The engines for excellent sets: alternate between proposing a set and trying to split it.

Every good set gives each concept an opinion. An excellent set is nearly unanimous on all of
them, so the largest set that is so on the good sets known is an upper bound. Either no good
set splits that set, and it is excellent, or one does, and becomes known.
"""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from verifier.arguments import parse_epsilon
from verifier.checker import RejectedError
from verifier.checker.good import ExcellentRules
from verifier.clock import NEVER
from verifier.concept_class import from_ones
from verifier.engines import formulas
from verifier.engines.bounds import Bounds
from verifier.engines.findings import Found, Refuted
from verifier.engines.formula import FormulaEngine
from verifier.engines.options import Options
from verifier.engines.question import Question
from verifier.errors import EngineError
from verifier.plain import Json
from verifier.questions.excellent import counting
from verifier.questions.good import Good
from verifier.questions.good.majorities import Majorities, Points


class ExcellentEngine:
    def __init__(self, question: Question, bounds: Bounds, options: Options) -> None:
        self._question = question
        self._bounds = bounds
        self._options = replace(options, prove=False)
        self._epsilon = parse_epsilon(question.parameters["epsilon"])
        self._judges = counting.judges(question.data, self._epsilon)
        self._formulas = FormulaEngine(question, bounds, self._options)
        self._good_sets: list[list[int]] = []

    @cached_property
    def _opinions(self) -> list[Points]:
        return [np.array(column, dtype=int) for column in self._question.data.dual()._sets]

    def close_bounds(self) -> None:
        bounds, extras = self._bounds, self._question.extras
        if "tested" in extras:
            if (splitter := self.find_splitter(sorted(extras["tested"]))) is None:
                bounds.adopt(Found({"concepts": sorted(extras["tested"])}))
            else:
                extras["split_by"] = {"points": splitter}
            return
        while not bounds.settled:
            proposal = self._propose()
            if bounds.settled:
                return
            splitter = self.find_splitter(proposal)
            if splitter is None:
                bounds.record(Found({"concepts": proposal}))
            else:
                self._good_sets.append(splitter)
                self._opinions.append(self._opinion(splitter))

    def find_splitter(self, concepts: list[int]) -> list[int] | None:
        """A good set, checked to split the concepts, or None if there seems to be none."""
        if counting.passes(self._judges, concepts):
            return None
        witness = self._solve_for_splitter(self._formulas, concepts).witness
        if witness is None:
            return None
        points: list[int] = witness["points"]
        try:
            rules = ExcellentRules(
                self._question.data._table, self._question.parameters, NEVER.tick
            )
            rules.check_split(points, concepts)
        except RejectedError as error:
            raise EngineError(f"the checker rejected a splitting set: {error}") from None
        return points

    def refute_splitters(self, concepts: list[int]) -> Json:
        """Clausal evidence that the concepts are excellent."""
        prover = FormulaEngine.for_proofs(self._question, self._bounds, self._options)
        evidence = self._solve_for_splitter(prover, concepts).evidence
        if evidence is None:
            raise EngineError(
                f"{self._options.solver} and the prover disagree on whether a set is excellent"
            )
        return evidence

    def _solve_for_splitter(self, engine: FormulaEngine, concepts: list[int]) -> formulas.Reply:
        question = self._question
        instance = replace(
            question.instance, parameters=question.parameters | {"concepts": concepts}
        )
        return engine.solve(engine.encoding, instance, 1)

    def _opinion(self, points: list[int]) -> Points:
        return np.flatnonzero(
            2 * Majorities(self._question.data, self._epsilon).held(np.array(points)) > len(points)
        )

    def _unanimity(self, known: int, at_least: int | None) -> tuple[Good, Bounds]:
        """The question for good sets whose answer bounds ours, on the first `known` good sets."""
        opinions = self._opinions[: self._question.data.points + known]
        rows = np.repeat(np.arange(len(opinions)), [len(opinion) for opinion in opinions])
        table = from_ones(rows, np.concatenate(opinions), (len(opinions), self._question.data.rows))
        good = Good(table, epsilon=self._epsilon)
        return good, good.bounds(at_least, self._bounds.deadline, lambda *_: self._bounds.tick())

    def _propose(self) -> list[int]:
        known = len(self._good_sets)
        good, inner = self._unanimity(known, self._bounds.at_least)
        inner.record(Found({"points": self._bounds.witness["concepts"]}))
        inner.record(Refuted(self._bounds.upper, "fewer good sets allowed no more"))
        good.engine(inner, self._options).close_bounds()
        reason = "some good set splits each larger set"
        self._bounds.record(
            Refuted(inner.upper, reason, partial(self._evidence, known, inner.upper), clausal=True)
        )
        points: list[int] = inner.witness["points"]
        return points

    def _evidence(self, known: int, upper: int) -> Json:
        prover = FormulaEngine.for_proofs(*self._unanimity(known, None), self._options)
        finding = prover.decide(upper + 1)
        if not isinstance(finding, Refuted) or finding.evidence is None:
            raise EngineError(f"{self._options.solver} and the prover disagree on the upper bound")
        return {
            "kind": "good-sets",
            "sets": self._good_sets[:known],
            "evidence": finding.evidence(),
        }
