"""Formulas for other people's solvers, and their models as witnesses."""

from dataclasses import dataclass
from typing import TypedDict, Unpack

from concept_encodings import Encoded, Encoding
from concept_encodings.writers import WRITERS
from verifier.api.reading import read
from verifier.arguments import Epsilon, require_integer
from verifier.assurance import UNCHECKED, Level
from verifier.checker import RejectedError
from verifier.clock import time_limited
from verifier.engines import formulas
from verifier.engines.question import Question
from verifier.errors import InputError
from verifier.files import PathLike, display_name, read_bytes
from verifier.names import Members
from verifier.plain import Json, public_fields
from verifier.questions import pose
from verifier.solvers.printed import parse_model


class FormulaOptions(TypedDict, total=False):
    dual: bool
    convention: str | None
    epsilon: Epsilon | None
    within: Members | None


@dataclass(frozen=True, kw_only=True)
class DecodeResult:
    """A checked witness of size `lower`, or the `reason` why the model gives none."""

    question: str
    dual: bool
    parameters: Json
    encoding: str
    at_least: int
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
            "answer": side == "lower",
            "assurance": {side: self.assurance},
        }


@time_limited
def encode(
    question: str,
    data: object,
    at_least: int,
    to: str = "dimacs",
    *,
    encoding: str | None = None,
    time_limit: float | None = None,
    **options: Unpack[FormulaOptions],
) -> str:
    """A formula that decides whether the value is `at_least` or more.

    It is satisfiable iff it is, or for a question that minimises, iff it is not.
    """
    if to not in WRITERS:
        raise InputError(f"the format {to!r} is unknown; choose from {', '.join(WRITERS)}")
    posed = _pose(question, data, **options)
    chosen = formulas.find_encoding(posed.name, "sat" if to == "dimacs" else "ilp", encoding)
    matrix = posed.data._table.fingerprint()
    settings = "".join(
        f", {name} {value}" for name, value in posed.parameters.items() if name != "within"
    )
    relation = "<" if posed.minimises else ">="
    within = posed.parameters.get("within")
    comments = [
        f"Satisfiable iff {posed.name} {relation} {at_least}{settings}"
        + (f", within {len(within)} given points." if within else "."),
        f"Matrix: {matrix['rows']} rows, {matrix['points']} points"
        + (", the dual of the input." if posed.dual else "."),
        f"SHA-256: {matrix['sha256']}",
        f"Encoding: {chosen.name}, version {chosen.version}.",
        "`verifier decode` turns a model into a checked witness.",
        "",
        *chosen.description.splitlines(),
    ]
    ascii_only = [line.replace("ε", "epsilon").replace("·", "*") for line in comments]
    return "".join(
        line + "\n" for line in WRITERS[to](_build(posed, chosen, at_least).model, ascii_only)
    )


@time_limited
def decode(
    question: str,
    data: object,
    model: PathLike,
    at_least: int,
    *,
    encoding: str | None = None,
    time_limit: float | None = None,
    **options: Unpack[FormulaOptions],
) -> DecodeResult:
    """The witness in a solver's output for the formula that `encode` gives with these arguments."""
    posed = _pose(question, data, **options)
    printed = parse_model(read_bytes(model).decode(errors="replace"), display_name(model))
    chosen = formulas.find_encoding(posed.name, "ilp" if printed.named else "sat", encoding)
    asked: Json = {
        "question": posed.name,
        "dual": posed.dual,
        "parameters": posed.parameters,
        "encoding": chosen.name,
        "at_least": at_least,
    }
    try:
        witness = formulas.decode(_build(posed, chosen, at_least), printed.true)
        size, level = posed.checker().measure(witness)
    except RejectedError as error:
        return DecodeResult(**asked, accepted=False, reason=str(error))
    if (size >= at_least) == posed.minimises:
        return DecodeResult(**asked, accepted=False, reason=f"its witness has size {size}")
    asked["upper" if posed.minimises else "lower"] = size
    return DecodeResult(**asked, accepted=True, witness=witness, assurance=level or UNCHECKED)


def _pose(name: str, data: object, dual: bool = False, **parameters: object) -> Question:
    question = pose(name, read(data), dual, **parameters)
    question.require_formula()
    return question


def _build(question: Question, encoding: Encoding, at_least: int) -> Encoded:
    size = question.size_for(require_integer("at_least", at_least, 1))
    # Past what the size of the class allows the answer is fixed, so the formula need not grow.
    most = question.data.points if question.minimises else question.checker().rules.size_bound() + 1
    return formulas.build(encoding, question.instance, min(size, most))
