"""Formulas for other people's solvers, and their models as witnesses."""

from dataclasses import dataclass, replace
from typing import TypedDict, Unpack

from concept_encodings import Encoded, Encoding, Optimum, formulas_of
from concept_encodings.writers import OBJECTIVE_WRITERS, WRITERS, Objective
from verifier.api.reading import read
from verifier.checking.assurance import UNCHECKED, Level
from verifier.checking.reference import RejectedError
from verifier.checking.tables import table_of
from verifier.engines import formulas
from verifier.engines.question import Question
from verifier.formats.source import Source, located
from verifier.model.names import Members
from verifier.questions import pose
from verifier.runtime.arguments import Epsilon, require_integer
from verifier.runtime.clock import NEVER, time_limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike, display_name
from verifier.runtime.plain import Json, public_fields
from verifier.solvers.printed import parse_model


class FormulaOptions(TypedDict, total=False):
    dual: bool
    convention: str | None
    distinct: bool | None
    unlabelled: bool | None
    positive: bool | None
    epsilon: Epsilon | None
    within: Members | None


@dataclass(frozen=True, kw_only=True)
class DecodeResult:
    """A checked witness of size `lower`, or the `reason` why the model gives none."""

    question: str
    dual: bool
    parameters: Json
    encoding: str
    at_least: int | None
    maximise: bool = False
    accepted: bool
    reason: str | None = None
    lower: int | None = None
    upper: int | None = None  # in place of `lower`, for a question that minimises
    witness: Json | None = None
    assurance: Level = UNCHECKED

    def to_json(self) -> Json:
        if not self.accepted:
            return public_fields(self, "assurance") | {"answer": None}
        side = "lower" if self.upper is None else "upper"
        return public_fields(self) | {
            "answer": None if self.maximise else side == "lower",
            "assurance": {side: self.assurance},
        }


@time_limited
def encode(
    question: str,
    data: object,
    at_least: int | None = None,
    to: str = "dimacs",
    *,
    maximise: bool = False,
    encoding: str | None = None,
    time_limit: float | None = None,
    **options: Unpack[FormulaOptions],
) -> str:
    """A formula that decides whether the value is `at_least` or more.

    It is satisfiable iff it is, or for a question that minimises, iff it is not. With `maximise`
    it has an objective instead, whose optimum gives the value, and DIMACS means WCNF.
    """
    _require_one_goal(at_least, maximise)
    to = _format(to, maximise)
    posed = _pose(question, data, **options)
    engine = "sat" if to in ("dimacs", "wcnf") else "ilp"
    chosen = formulas.find_encoding(posed, engine, encoding)
    if at_least is not None:
        claim = f"Satisfiable iff {posed.name} {'<' if posed.minimises else '>='} {at_least}"
        lines = WRITERS[to](_build(posed, chosen, at_least).model, _comments(posed, chosen, claim))
    else:
        encoded = _build_optimum(posed, chosen)
        objective = Objective(encoded.objective, maximise=not posed.minimises)
        claim = f"The value is {objective.value_in(to)}, for {posed.name}"
        comments = _comments(posed, chosen, claim, "", *_optimum(posed).description.splitlines())
        lines = OBJECTIVE_WRITERS[to](encoded.model, comments, objective)
    return "".join(line + "\n" for line in lines)


@time_limited
def decode(
    question: str,
    data: object,
    model: PathLike,
    at_least: int | None = None,
    *,
    maximise: bool = False,
    encoding: str | None = None,
    time_limit: float | None = None,
    **options: Unpack[FormulaOptions],
) -> DecodeResult:
    """The witness in a solver's output for the formula that `encode` gives with these arguments.

    Only the witness is checked, and not a solver's claim that none is better.
    """
    _require_one_goal(at_least, maximise)
    posed = _pose(question, data, **options)
    source = Source.open(model, NEVER)
    with located(display_name(model)):
        text = source.text
    printed = parse_model(text, display_name(model))
    chosen = formulas.find_encoding(posed, "ilp" if printed.named else "sat", encoding)
    asked: Json = {
        "question": posed.name,
        "dual": posed.dual,
        "parameters": posed.parameters,
        "encoding": chosen.name,
        "at_least": at_least,
        "maximise": maximise,
    }
    encoded = _build_optimum(posed, chosen) if at_least is None else _build(posed, chosen, at_least)
    # Any size will do here, so the model of another formula could pass for a poor one of this.
    if maximise and not encoded.model.is_satisfied_by(printed.true):
        return DecodeResult(**asked, accepted=False, reason="it does not satisfy the formula")
    try:
        witness = formulas.decode(encoded, printed.true)
        size, level = posed.checker().measure(witness)
    except RejectedError as error:
        return DecodeResult(**asked, accepted=False, reason=str(error))
    if at_least is not None and (size >= at_least) == posed.minimises:
        return DecodeResult(**asked, accepted=False, reason=f"its witness has size {size}")
    asked["upper" if posed.minimises else "lower"] = size
    return DecodeResult(**asked, accepted=True, witness=witness, assurance=level or UNCHECKED)


def _require_one_goal(at_least: int | None, maximise: bool) -> None:
    if (at_least is not None) == bool(maximise):
        raise InputError("give either --at-least N or --maximise")


def _format(to: str, maximise: bool) -> str:
    known = WRITERS | OBJECTIVE_WRITERS
    if to not in known:
        raise InputError(f"the format {to!r} is unknown; choose from {', '.join(known)}")
    if to not in WRITERS and not maximise:
        raise InputError(f"the format {to} needs --maximise")
    return "wcnf" if maximise and to == "dimacs" else to


def _comments(question: Question, encoding: Encoding, claim: str, *more: str) -> list[str]:
    matrix = table_of(question.data).fingerprint()
    settings = "".join(
        f", {name} {value}" for name, value in question.parameters.items() if name != "within"
    )
    within = question.parameters.get("within")
    comments = [
        claim + settings + (f", within {len(within)} given points." if within else "."),
        f"Matrix: {matrix['rows']} rows, {matrix['points']} points"
        + (", the dual of the input." if question.dual else "."),
        f"SHA-256: {matrix['sha256']}",
        f"Encoding: {encoding.name}, version {encoding.version}.",
        "`verifier decode` turns a model into a checked witness.",
        "",
        *encoding.description.splitlines(),
        *more,
    ]
    return [line.replace("ε", "epsilon").replace("·", "*") for line in comments]


def _pose(name: str, data: object, dual: bool = False, **parameters: object) -> Question:
    question = pose(name, read(data), dual, **parameters)
    question.require_formula()
    return question


def _build(question: Question, encoding: Encoding, at_least: int) -> Encoded:
    size = question.size_for(require_integer("at_least", at_least, 1))
    # Past what the size of the class allows the answer is fixed, so the formula need not grow.
    most = question.data.points if question.minimises else question.checker().rules.size_bound() + 1
    return formulas.build(encoding, question.instance, min(size, int(most)))


def _optimum(question: Question) -> Optimum:
    if (optimum := formulas_of(question.name, question.parameters).optimum) is None:
        raise InputError(f"{question.name} has no formula with an objective; use --at-least")
    return optimum


def _build_optimum(question: Question, encoding: Encoding) -> Encoded:
    optimum, instance = _optimum(question), question.instance
    encoded = formulas.build(optimum.adapt(encoding), instance, optimum.size(instance))
    if encoded.objective:
        return encoded
    never = encoded.model.variable()  # not every reader takes an empty objective
    encoded.model.clause(-never)
    return replace(encoded, objective=[never])
