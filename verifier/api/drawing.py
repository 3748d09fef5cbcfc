"""A picture of a checked witness, or of a class itself."""

from dataclasses import is_dataclass, replace
from typing import Any

from verifier.api.checking import CheckResult, check
from verifier.api.reading import read
from verifier.checking.reference import RejectedError
from verifier.engines.result import Result
from verifier.model.concept_class import ConceptClass
from verifier.questions.regularity.question import certified_question
from verifier.render.dot import as_dot
from verifier.render.latex import spelled_for_latex
from verifier.render.layout import lay_out
from verifier.render.matrix import matrix_view
from verifier.render.scene import as_svg, as_tikz
from verifier.render.views import TreeView, View
from verifier.runtime.clock import time_limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike
from verifier.runtime.plain import Json

FORMATS = ("svg", "tex", "dot")


@time_limited
def draw(
    data: object,
    witness: "Result | CheckResult | PathLike | Json | None" = None,
    to: str = "svg",
    *,
    levels: int | None = None,
    subtree: str = "",
    time_limit: float | None = None,
) -> str:
    """The witness of a result or of a certificate, as SVG, a TikZ document (`tex`) or DOT.

    Without a witness, the matrix itself is drawn. A deep tree is cut after a few `levels`;
    `subtree` is a path such as "01" to start from.
    """
    if to not in FORMATS:
        raise InputError(f"a picture must be .svg, .tex or .dot, not {to!r}")
    matrix = read(data)
    view = matrix_view(matrix) if witness is None else _view_of(matrix, witness, levels, subtree)
    if (levels is not None or subtree) and not isinstance(view.content, TreeView):
        raise InputError("--levels and --subtree apply to trees only")
    if to == "tex":
        return as_tikz(lay_out(_spelled(view)))
    return as_dot(view) if to == "dot" else as_svg(lay_out(view))


def _view_of(
    matrix: ConceptClass,
    witness: "Result | CheckResult | PathLike | Json",
    levels: int | None,
    subtree: str,
) -> View:
    source = witness if isinstance(witness, Result | CheckResult) else check(matrix, witness)
    if source.question is None or source.witness is None:
        raise InputError(f"the certificate is rejected: {getattr(source, 'reason', '')}")
    question = certified_question(source.question, matrix, bool(source.dual), **source.parameters)
    try:
        question.checker().measure(source.witness)
    except RejectedError as error:
        raise InputError(f"the witness is not one of this class: {error}") from None
    if levels is not None or subtree:
        return question.part_of_tree(source.witness, levels, subtree)
    return question.view(source.witness)


def _spelled(part: Any) -> Any:
    """A view with each text as LaTeX will show it, so that the layout leaves room for that."""
    if isinstance(part, str):
        return spelled_for_latex(part)
    if type(part) in (list, tuple):
        return type(part)(map(_spelled, part))
    if is_dataclass(part) and not isinstance(part, type):
        return replace(part, **{name: _spelled(value) for name, value in vars(part).items()})
    return part
