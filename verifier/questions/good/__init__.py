"""The largest ε-good set of points."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from verifier.engines import tuning
from verifier.engines.bounds import Bounds
from verifier.engines.driver import answer
from verifier.engines.findings import Found, Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.engines.options import Options
from verifier.engines.question import Engine, Parameter, Question, Tick
from verifier.model.concept_class import ConceptClass
from verifier.model.names import Members, resolve
from verifier.questions.good import heuristics
from verifier.questions.good.engine import BranchingEngine, refutation
from verifier.questions.good.majorities import Majorities
from verifier.questions.good.packing import PackingEngine
from verifier.questions.good.result import SetResult
from verifier.questions.ldim import Ldim
from verifier.render.views import View, bar_view
from verifier.runtime.arguments import Epsilon, parse_epsilon
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import InputError
from verifier.runtime.plain import Json
from verifier.runtime.words import counted
from verifier.solvers import linear_program

EPSILON = Parameter("epsilon", "In (0, 1/2], exactly: 1/4 or 0.28.", "E", required=True)


class Good(Question):
    name = "good"
    heading = "Largest {epsilon}-good set"
    witness_phrase = "a good set of size {}"
    takes = (
        EPSILON,
        Parameter("within", "Use only these points.", "P,..", is_list=True),
        Parameter(
            "test", "Decide if this set of points is good.", "P,..", is_list=True, in_formulas=False
        ),
    )
    reported = ("good",)
    engines = {"ilp": PackingEngine, "sat": FormulaEngine}
    own_solver = linear_program.NAME
    result_type = SetResult

    def __init__(
        self,
        original: ConceptClass,
        dual: bool = False,
        *,
        epsilon: Epsilon,
        within: Members | None = None,
        test: Members | None = None,
    ) -> None:
        super().__init__(original, dual)
        self.epsilon = parse_epsilon(epsilon)
        names = (self.data.point_names, self.data.points, "point")
        ground = None if within is None else sorted(resolve(within, *names))
        self.parameters = {"epsilon": str(self.epsilon), "within": ground}
        self.ground = np.arange(self.data.points) if ground is None else np.array(ground)
        if test is not None:
            self.extras["tested"] = resolve(test, *names)
            if not np.isin(self.extras["tested"], self.ground).all():
                raise InputError("the set to test is not inside --within")

    @cached_property
    def majorities(self) -> Majorities:
        return Majorities(self.data, self.epsilon)

    @property
    def title(self) -> str:
        within = self.parameters["within"]
        return super().title + (f" within {counted(len(within), 'given point')}" if within else "")

    def first_witness(self) -> Json:
        return {"points": [int(self.ground[0])]}

    def annotate(self, deadline: Deadline) -> None:
        if "tested" not in self.extras:
            limit = Deadline.after(
                min(tuning.Good.SECONDS_FOR_GUARANTEE, deadline.remaining() / 10)
            )
            bound = answer(Ldim(self.original, not self.dual), Options(prove=False), limit).upper
            promised = heuristics.guarantee(self.epsilon, bound, len(self.ground))
            self.extras |= {"dual_ldim_at_most": bound, "guarantee": promised}

    def presolve(self, tick: Tick) -> Iterator[Found | Refuted]:
        if "tested" in self.extras:
            return
        if ranges := heuristics.ranges_by_one_concept(self.majorities, self.ground):
            yield refutation(ranges, "one concept splits all larger sets")
        part = heuristics.split(self.majorities, self.ground, None, tick).part
        if part is not None:
            yield Found({"points": part.tolist()})
        yield Found({"points": heuristics.peel(self.majorities, self.ground, tick).tolist()})

    def engine(self, bounds: Bounds, options: Options) -> Engine:
        if "tested" in self.extras:
            return _Test(self, bounds)
        if options.solver == self.own_solver:
            return BranchingEngine(self.majorities, self.ground, bounds)
        return super().engine(bounds, options)

    def view(self, witness: Json) -> View:
        members = witness["points"]
        caption = f"A {self.epsilon}-good set of size {len(members)}, and the concepts"
        held = self.majorities.held(np.array(members))
        return View(
            f"{caption} that divide it most", bar_view(self.data, members, held, self.epsilon)
        )


class _Test:
    def __init__(self, question: Good, bounds: Bounds) -> None:
        self._question = question
        self._bounds = bounds

    def close_bounds(self) -> None:
        extras = self._question.extras
        if (concept := self._question.majorities.splitter(np.array(extras["tested"]))) is None:
            self._bounds.adopt(Found({"points": sorted(extras["tested"])}))
        else:
            extras["split_by"] = {"concept": concept}


QUESTION = Good
