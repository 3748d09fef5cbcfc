"""The largest ε-excellent set of concepts."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from verifier.engines.bounds import Bounds
from verifier.engines.findings import Found
from verifier.engines.options import Options
from verifier.engines.question import Parameter, Question, Tick
from verifier.model.concept_class import ConceptClass
from verifier.model.names import Members, resolve
from verifier.questions.excellent import counting
from verifier.questions.excellent.engine import ByBranching, ByFormulas, ExcellentEngine
from verifier.questions.good import EPSILON, heuristics
from verifier.questions.good.majorities import Majorities
from verifier.questions.good.result import SetResult
from verifier.render.views import View, bar_view
from verifier.runtime.arguments import Epsilon, parse_epsilon
from verifier.runtime.plain import Json
from verifier.solvers import linear_program


class Excellent(Question):
    name = "excellent"
    heading = "Largest {epsilon}-excellent set"
    witness_phrase = "a set of {} that no good set splits"
    takes = (
        EPSILON,
        Parameter(
            "test",
            "Decide if this set of concepts is excellent.",
            "C,..",
            is_list=True,
            in_formulas=False,
        ),
    )
    reported = ("excellent",)
    engines = {"ilp": ByFormulas, "sat": ByFormulas}
    own_solver = linear_program.NAME
    prover = "sat"
    result_type = SetResult
    _engine: ExcellentEngine  # the latest, which has the evidence for its witnesses

    def __init__(
        self,
        original: ConceptClass,
        dual: bool = False,
        *,
        epsilon: Epsilon,
        test: Members | None = None,
    ) -> None:
        super().__init__(original, dual)
        self.epsilon = parse_epsilon(epsilon)
        self.parameters = {"epsilon": str(self.epsilon)}
        if test is not None:
            self.extras["tested"] = resolve(
                test, self.data.concept_names, self.data.rows, "concept"
            )

    def first_witness(self) -> Json:
        return {"concepts": [0]}

    def presolve(self, tick: Tick) -> Iterator[Found]:
        if "tested" in self.extras:
            return
        tick()
        yield Found({"concepts": max(counting.equal_concepts(self.data), key=len)})
        if counting.share(self.epsilon):
            concepts = heuristics.quick_good_set(self.judges, np.arange(self.data.rows), tick)
            yield Found({"concepts": concepts.tolist()})

    @cached_property
    def judges(self) -> Majorities:
        return counting.judges(self.data, self.epsilon)

    def engine(self, bounds: Bounds, options: Options) -> ExcellentEngine:
        kind = ByBranching if options.solver == self.own_solver else ByFormulas
        self._engine = kind(self, bounds, options)
        return self._engine

    def witness_evidence(self, bounds: Bounds, options: Options) -> Json:
        concepts = bounds.witness["concepts"]
        if counting.passes(self.judges, concepts):
            return counting.evidence()
        return self._engine.refute_splitters(concepts)

    def view(self, witness: Json) -> View:
        members, judges = witness["concepts"], self.data.dual()
        caption = f"A {self.epsilon}-excellent set of size {len(members)}, and the points"
        held = self.judges.held(np.array(members))
        return View(f"{caption} that divide it most", bar_view(judges, members, held, self.epsilon))


QUESTION = Excellent
