"""ε-good sets of points and ε-excellent sets of concepts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from verifier.api import questions
from verifier.api.asking import QuestionOptions, ask
from verifier.api.reading import read
from verifier.clock import Deadline, time_limited
from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.files import require_writable
from verifier.names import Members, resolve
from verifier.questions.driver import Run, Work
from verifier.questions.excellent_engine import ExcellentEngine
from verifier.questions.good import Excellent, Good
from verifier.questions.majorities import Epsilon, parse_epsilon
from verifier.questions.question import Found, Question
from verifier.result import Interrupted, Json, Result
from verifier.theorems.inequalities import guarantee

_SECONDS_FOR_GUARANTEE = 3


@dataclass(frozen=True, kw_only=True)
class SetResult(Result):
    """A result that may also hold the outcome of `test`, or what the theorem guarantees.

    After a test, `split_by` is {"concept": h} or {"points": a good set} if the answer is no.
    `guarantee` is ⌈ε^D · |Y|⌉, where D, `dual_ldim_at_most`, bounds the dual's dimension.
    """

    tested: tuple[int, ...] | None = None
    split_by: Json | None = None
    guarantee: int | None = None
    dual_ldim_at_most: int | None = None

    @property
    def answer(self) -> bool | None:
        if self.tested is None:
            return super().answer
        if self.split_by is not None:
            return False
        return True if sorted(self.tested) in self.witness.values() else None

    def to_json(self) -> Json:
        if self.tested is not None:
            return super().to_json() | {
                "answer": self.answer,
                "tested": self.tested,
                "split_by": self.split_by,
            }
        extra = {"guarantee": self.guarantee, "dual_ldim_at_most": self.dual_ldim_at_most}
        return super().to_json() | (extra if self.guarantee is not None else {})


@time_limited
def good(
    data: object,
    epsilon: Epsilon,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    within: Members | None = None,
    test: Members | None = None,
    **options: Unpack[QuestionOptions],
) -> SetResult:
    """The largest ε-good set among the points `within`, or whether the set `test` is good.

    A point is given by its name as a string, or by its zero-based number as an integer.
    """
    deadline, fraction = Deadline.after(time_limit), parse_epsilon(epsilon)
    matrix = _read_for(data, deadline, test, options)
    names = (matrix.concept_names, matrix.rows) if dual else (matrix.point_names, matrix.points)
    ground = None if within is None else resolve(within, *names, "point")
    found: Json = {}
    if test is not None:
        found["tested"] = tested = resolve(test, *names, "point")
        if ground is not None and not set(tested) <= set(ground):
            raise InputError("the set to test is not inside --within")

        def run_test(run: Run) -> None:
            concept = Good(run.bounds.question.data, fraction).majorities.splitter(np.array(tested))
            if concept is None:
                run.bounds.adopt(Found({"points": sorted(tested)}))
            else:
                found["split_by"] = {"concept": concept}

        return _ask(
            lambda m: Good(m, fraction, ground), matrix, dual, deadline, options, found, run_test
        )
    limit = min(_SECONDS_FOR_GUARANTEE, deadline.remaining() / 10)
    bound = questions.ldim(matrix, not dual, limit, prove=False).upper
    found = {
        "dual_ldim_at_most": bound,
        "guarantee": guarantee(fraction, bound, len(ground or range(names[1]))),
    }
    return _ask(lambda m: Good(m, fraction, ground), matrix, dual, deadline, options, found)


@time_limited
def excellent(
    data: object,
    epsilon: Epsilon,
    dual: bool = False,
    time_limit: float | None = None,
    *,
    test: Members | None = None,
    **options: Unpack[QuestionOptions],
) -> SetResult:
    """The largest ε-excellent set of concepts, or whether the set `test` is excellent."""
    deadline, fraction = Deadline.after(time_limit), parse_epsilon(epsilon)
    matrix = _read_for(data, deadline, test, options)
    if test is None:
        return _ask(lambda m: Excellent(m, fraction), matrix, dual, deadline, options, {})
    names = (matrix.point_names, matrix.points) if dual else (matrix.concept_names, matrix.rows)
    tested = resolve(test, *names, "concept")
    found: Json = {"tested": tested}

    def run_test(run: Run) -> None:
        engine = ExcellentEngine(run.bounds, run.options, run.worker)
        run.solver = engine.solver
        splitter = engine.find_splitter(sorted(tested))
        if splitter is None:
            run.bounds.adopt(Found({"concepts": sorted(tested)}))
        else:
            found["split_by"] = {"points": splitter}

    return _ask(lambda m: Excellent(m, fraction), matrix, dual, deadline, options, found, run_test)


def _read_for(
    data: object, deadline: Deadline, test: object, options: QuestionOptions
) -> ConceptClass:
    if test is not None and options.get("at_least") is not None:
        raise InputError("--test and --at-least are different questions; give one")
    if (certificate := options.get("certificate")) is not None:
        require_writable(certificate, inputs=(data,))
    return read(data)


def _ask(
    pose: Callable[[ConceptClass], Question],
    matrix: ConceptClass,
    dual: bool,
    deadline: Deadline,
    options: QuestionOptions,
    found: Json,
    work: Work | None = None,
) -> SetResult:
    try:
        return SetResult(
            **vars(ask(pose, matrix, dual, deadline.seconds(), work, **options)), **found
        )
    except Interrupted as interruption:
        raise Interrupted(SetResult(**vars(interruption.result), **found)) from None
