"""A picture of a checked witness."""

from verifier.api.checking import CheckResult, check, require_witness
from verifier.api.reading import read
from verifier.clock import time_limited
from verifier.errors import InputError
from verifier.files import PathLike
from verifier.render.dot import as_dot
from verifier.render.layout import lay_out
from verifier.render.scene import as_svg, as_tikz
from verifier.render.witness_views import view_of
from verifier.result import Json, Result

FORMATS = ("svg", "tex", "dot")


@time_limited
def draw(
    data: object,
    witness: "Result | CheckResult | PathLike | Json",
    to: str = "svg",
    *,
    levels: int | None = None,
    subtree: str = "",
    time_limit: float | None = None,
) -> str:
    """The witness of a result or of a certificate, as SVG, a TikZ document (`tex`) or DOT.

    A deep tree is cut after a few `levels`; `subtree` is a path such as "01" to start from.
    """
    if to not in FORMATS:
        raise InputError(f"a picture must be .svg, .tex or .dot, not {to!r}")
    matrix = read(data)
    source = witness if isinstance(witness, Result | CheckResult) else check(matrix, witness)
    if source.question is None or source.witness is None:
        raise InputError(f"the certificate is rejected: {getattr(source, 'reason', '')}")
    asked = matrix.dual() if source.dual else matrix
    require_witness(asked, source.question, source.parameters, source.witness)
    view = view_of(source.question, source.witness, source.parameters, asked, levels, subtree)
    return as_dot(view) if to == "dot" else (as_svg if to == "svg" else as_tikz)(lay_out(view))
