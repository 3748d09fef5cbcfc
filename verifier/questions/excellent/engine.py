"""The engines for excellent sets: alternate between proposing a set and trying to split it.

Every good set gives each concept an opinion. An excellent set is nearly unanimous on all of
them, so the largest set that is so on the good sets known is an upper bound. Either no good
set splits that set, and it is excellent, or one does, and becomes known.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from verifier.checking.reference import RejectedError
from verifier.checking.reference.excellent import ExcellentRules
from verifier.checking.tables import table_of
from verifier.engines import formulas
from verifier.engines.bounds import Bounds
from verifier.engines.findings import Found, Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.options import Options
from verifier.engines.question import Question
from verifier.model.concept_class import ConceptClass, from_ones, storage_of
from verifier.questions.excellent import counting
from verifier.questions.excellent.splitters import find_splitter
from verifier.questions.good import Good
from verifier.questions.good.descent import Descent
from verifier.questions.good.majorities import Majorities, Points
from verifier.questions.good.packings import Ground
from verifier.runtime.arguments import parse_epsilon
from verifier.runtime.clock import NEVER
from verifier.runtime.errors import EngineError
from verifier.runtime.plain import Json


class ExcellentEngine(ABC):
    def __init__(self, question: Question, bounds: Bounds, options: Options) -> None:
        self._question = question
        self._bounds = bounds
        self._options = replace(options, prove=False)
        self._epsilon = parse_epsilon(question.parameters["epsilon"])
        self._judges = counting.judges(question.data, self._epsilon)
        self._good_sets: list[list[int]] = []

    @abstractmethod
    def refute_splitters(self, concepts: list[int]) -> Json:
        """Evidence that the concepts are excellent."""

    @abstractmethod
    def _search_splitter(self, concepts: list[int]) -> list[int] | None: ...

    @abstractmethod
    def _proposals(self) -> Iterator[list[int]]:
        """Better sets that no known good set splits. It records the upper bound that it finds."""

    @cached_property
    def _opinions(self) -> list[Points]:
        return [
            np.array(column, dtype=int) for column in storage_of(self._question.data.dual()).sets
        ]

    def close_bounds(self) -> None:
        bounds, extras = self._bounds, self._question.extras
        if "tested" in extras:
            if (splitter := self.find_splitter(sorted(extras["tested"]))) is None:
                bounds.adopt(Found({"concepts": sorted(extras["tested"])}))
            else:
                extras["split_by"] = {"points": splitter}
            return
        while not bounds.settled:
            for proposal in self._proposals():
                if (splitter := self.find_splitter(proposal)) is not None:
                    self._good_sets.append(splitter)
                    self._opinions.append(self._opinion(splitter))
                    break
                bounds.record(Found({"concepts": proposal}))
                if bounds.settled:
                    break

    def find_splitter(self, concepts: list[int]) -> list[int] | None:
        """A good set, checked to split the concepts, or None if there seems to be none."""
        if counting.passes(self._judges, concepts):
            return None
        if (points := self._search_splitter(concepts)) is None:
            return None
        try:
            rules = ExcellentRules(
                table_of(self._question.data), self._question.parameters, NEVER.tick
            )
            rules.check_split(points, concepts)
        except RejectedError as error:
            raise EngineError(f"the checker rejected a splitting set: {error}") from None
        return points

    def _opinion(self, points: list[int]) -> Points:
        return np.flatnonzero(
            2 * Majorities(self._question.data, self._epsilon).held(np.array(points)) > len(points)
        )

    def _opinion_table(self, known: int) -> ConceptClass:
        """With the first `known` good sets. Its good sets include our excellent ones."""
        opinions = self._opinions[: self._question.data.points + known]
        rows = np.repeat(np.arange(len(opinions)), [len(opinion) for opinion in opinions])
        return from_ones(rows, np.concatenate(opinions), (len(opinions), self._question.data.rows))

    def _refutation(self, upper: int, inner: Callable[[], Json], clausal: bool = False) -> Refuted:
        """`inner` bounds the good sets of the table of opinions."""
        sets = list(self._good_sets)
        reason = "some good set splits each larger set"
        return Refuted(
            upper, reason, lambda: {"kind": "good-sets", "sets": sets, "evidence": inner()}, clausal
        )


class ByBranching(ExcellentEngine):
    """Both steps by branch and bound. What rules out a size stays true as good sets are added."""

    def __init__(self, question: Question, bounds: Bounds, options: Options) -> None:
        super().__init__(question, bounds, options)
        self._descent = Descent(self._epsilon, question.data.rows, bounds.tick)
        self._evidence: dict[tuple[int, ...], Json] = {}

    def refute_splitters(self, concepts: list[int]) -> Json:
        return self._evidence[tuple(concepts)]

    def _search_splitter(self, concepts: list[int]) -> list[int] | None:
        found = find_splitter(self._question.data, self._epsilon, concepts, self._bounds.tick)
        if isinstance(found, list):
            return found
        self._evidence[tuple(concepts)] = found
        return None

    def _proposals(self) -> Iterator[list[int]]:
        table, descent = self._opinion_table(len(self._good_sets)), self._descent
        yield from descent.lower(Ground(table, np.arange(table.points)), self._bounds.next_size)
        evidence = {"kind": "branches", "ranges": list(descent.ranges)}
        self._bounds.record(self._refutation(descent.upper, lambda: evidence))


class ByFormulas(ExcellentEngine):
    """Both steps by a solver that is given whole formulas."""

    def refute_splitters(self, concepts: list[int]) -> Json:
        prover = FormulaEngine.for_proofs(self._question, self._bounds, self._options)
        evidence = self._solve_for_splitter(prover, concepts).evidence
        if evidence is None:
            raise EngineError(
                f"{self._options.solver} and the prover disagree on whether a set is excellent"
            )
        return evidence

    def _search_splitter(self, concepts: list[int]) -> list[int] | None:
        engine = FormulaEngine(self._question, self._bounds, self._options)
        witness = self._solve_for_splitter(engine, concepts).witness
        return None if witness is None else list(witness["points"])

    def _solve_for_splitter(self, engine: FormulaEngine, concepts: list[int]) -> formulas.Reply:
        question = self._question
        instance = replace(
            question.instance, parameters=question.parameters | {"concepts": concepts}
        )
        return engine.solve(engine.encoding, instance, 1)

    def _unanimity(self, known: int, at_least: int | None) -> tuple[Good, Bounds]:
        good = Good(self._opinion_table(known), epsilon=self._epsilon)
        return good, good.bounds(at_least, self._bounds.deadline, lambda *_: self._bounds.tick())

    def _proposals(self) -> Iterator[list[int]]:
        known = len(self._good_sets)
        good, inner = self._unanimity(known, self._bounds.at_least)
        inner.record(Found({"points": self._bounds.witness["concepts"]}))
        inner.record(Refuted(self._bounds.upper, "fewer good sets allowed no more"))
        good.engine(inner, self._options).close_bounds()
        prove = partial(self._prove_bound, known, inner.upper)
        self._bounds.record(self._refutation(inner.upper, prove, clausal=True))
        if not self._bounds.settled:
            yield inner.witness["points"]

    def _prove_bound(self, known: int, upper: int) -> Json:
        prover = FormulaEngine.for_proofs(*self._unanimity(known, None), self._options)
        finding = prover.decide(upper + 1)
        if not isinstance(finding, Refuted) or finding.evidence is None:
            raise EngineError(f"{self._options.solver} and the prover disagree on the upper bound")
        return finding.evidence()
