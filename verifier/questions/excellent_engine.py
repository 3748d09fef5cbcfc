"""The engines for excellent sets: alternate between proposing a set and trying to split it.

Every good set gives each concept an opinion. An excellent set is nearly unanimous on all of
them, so the largest set that is so on the good sets known is an upper bound. Either no good
set splits that set, and it is excellent, or one does, and becomes known.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from verifier.checker import RejectedError
from verifier.checker.good import ExcellentRules
from verifier.concept_class import from_ones
from verifier.errors import EngineError
from verifier.questions import formulas
from verifier.questions.bounds import Bounds, Options
from verifier.questions.formula_engine import FormulaEngine
from verifier.questions.good import Good
from verifier.questions.majorities import Majorities, Points, parse_epsilon
from verifier.questions.packing_engine import PackingEngine
from verifier.questions.question import Ceiling, Found
from verifier.result import Json
from verifier.solvers.worker import Worker


class ExcellentEngine:
    def __init__(self, bounds: Bounds, options: Options, worker: Worker) -> None:
        self._bounds = bounds
        self._options = replace(options, prove=False)
        self._worker = worker
        self._epsilon = parse_epsilon(bounds.question.parameters["epsilon"])
        self._majorities = Majorities(bounds.question.data, self._epsilon)
        self._formulas = FormulaEngine(bounds, self._options, worker)
        self._rules = ExcellentRules(bounds.question.table, bounds.question.parameters, bounds.tick)
        self._good_sets: list[list[int]] = []
        self._opinions = [np.array(column, dtype=int) for column in bounds.question.table.columns]
        self.solver = self._formulas.solver

    def close_bounds(self) -> None:
        bounds = self._bounds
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
        """A good set, checked to split the concepts, or None if the solver says there is none."""
        witness = self._solve_for_splitter(self._formulas, concepts).witness
        if witness is None:
            return None
        points: list[int] = witness["points"]
        try:
            self._rules.check_split(points, concepts)
        except RejectedError as error:
            raise EngineError(f"the checker rejected a splitting set: {error}") from None
        return points

    def refute_splitters(self, concepts: list[int]) -> Json:
        """Clausal evidence that the concepts are excellent."""
        prover = FormulaEngine.for_proofs(self._bounds, self._options, self._worker)
        evidence = self._solve_for_splitter(prover, concepts).evidence
        if evidence is None:
            raise EngineError(
                f"{self.solver} and {prover.solver} disagree on whether a set is excellent"
            )
        return evidence

    def _solve_for_splitter(self, engine: FormulaEngine, concepts: list[int]) -> formulas.Outcome:
        question = self._bounds.question
        instance = replace(
            question.instance, parameters=question.parameters | {"concepts": concepts}
        )
        return engine.solve(formulas.find_encoding("splitter", engine.kind), instance, 1)

    def _opinion(self, points: list[int]) -> Points:
        return np.flatnonzero(2 * self._majorities.held(np.array(points)) > len(points))

    def _unanimity(self, known: int, at_least: int | None) -> Bounds:
        """The question for good sets whose answer bounds ours, on the first `known` good sets."""
        opinions = self._opinions[: self._bounds.question.data.points + known]
        rows = np.repeat(np.arange(len(opinions)), [len(opinion) for opinion in opinions])
        table = from_ones(
            rows, np.concatenate(opinions), (len(opinions), self._bounds.question.data.rows)
        )
        return Bounds(
            Good(table, self._epsilon),
            at_least,
            self._bounds.deadline,
            lambda *_: self._bounds.tick(),
        )

    def _propose(self) -> list[int]:
        known = len(self._good_sets)
        inner = self._unanimity(known, self._bounds.at_least)
        inner.record(Found({"points": self._bounds.witness["concepts"]}))
        inner.record(Ceiling(self._bounds.upper, "fewer good sets allowed no more"))
        engine = PackingEngine if self._options.engine == "ilp" else FormulaEngine
        engine(inner, self._options, self._worker).close_bounds()
        reason = "some good set splits each larger set"
        self._bounds.record(
            Ceiling(inner.upper, reason, partial(self._evidence, known, inner.upper))
        )
        points: list[int] = inner.witness["points"]
        return points

    def _evidence(self, known: int, upper: int) -> Json:
        prover = FormulaEngine.for_proofs(self._unanimity(known, None), self._options, self._worker)
        finding = prover.decide(upper + 1)
        if not isinstance(finding, Ceiling) or finding.evidence is None:
            raise EngineError(f"{self.solver} and {prover.solver} disagree on the upper bound")
        return {
            "kind": "good-sets",
            "sets": self._good_sets[:known],
            "evidence": finding.evidence(),
        }
