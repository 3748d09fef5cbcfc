"""A Lake project with a theorem about one matrix, which Lean's kernel checks."""

from collections.abc import Iterator

from verifier.lean import sources, statements, supports
from verifier.lean.certificates import Stated
from verifier.runtime.errors import InputError

_MAX_CELLS = 100_000
_MEANINGS = {
    ".ldim": "LdimBetween {matrix} {rest}",
    ".tree": "∃ tree, Shatters {matrix} [] tree {rest}",
    ".shatteredSet": "HasShatteredSet {matrix} {rest}",
    ".halfgraph": "HasHalfgraph {matrix} {rest}",
}
_THEOREM = """import Verified.Export

set_option maxRecDepth 1000000

/-- Each row lists the points, from 0, at which its concept is 1. -/
def matrix : Matrix := .ofRows {points} [
{rows}]

/-- `Verified/Definitions.lean` says what this means. -/
theorem claim : {meaning} :=
  Claim.holds_of_packed ({claim}) {matrix} {bits:#x}
    (evidence_for "{numbers}")
    (by decide +kernel) (by decide +kernel)

#audit claim
#print axioms claim
"""


def project_files() -> Iterator[tuple[str, bytes]]:
    """Those that are the same for every theorem, by their names in a bundle."""
    for name, content in sources():
        if name == "lakefile.toml":
            content = content.replace(b'["Verified"]', b'["Theorem"]')
            content += b'\n[[lean_lib]]\nname = "Theorem"\n'
        yield f"lean/{name}", content


def theorem(stated: Stated) -> bytes:
    """A received theorem is compared with this text, so a release's wording must stay."""
    table, asked, matrix = stated.table, stated.asked, "matrix.dual" if stated.dual else "matrix"
    kind, rest, evidence = _claim(stated)
    if len(table.rows) * table.points > _MAX_CELLS:
        raise InputError(
            f"Lean's kernel suits matrices of up to {_MAX_CELLS:,} cells; use `check --with lean`"
        )
    return _THEOREM.format(
        points=table.points,
        rows=",\n".join(f"  {list(row)}" for row in table.rows),
        meaning=_MEANINGS[kind].format(matrix=matrix, rest=rest),
        claim=f"{kind} {rest}",
        matrix=matrix,
        bits=sum(1 << h * asked.points + x for h, row in enumerate(asked.rows) for x in row),
        numbers="".join(f"{n} " for n in [*statements.matrix(table), int(stated.dual), *evidence]),
    ).encode()


def _claim(stated: Stated) -> tuple[str, str, list[int]]:
    """The constructor of a `Claim`, its arguments, and the numbers that `Export.lean` reads."""
    lower, upper, witness, asked = stated.lower, stated.upper, stated.witness, stated.asked
    if stated.quantity is None or stated.question == "good":
        raise InputError("--lean covers only the plain ldim, vc and halfgraph of a 0/1 class")
    if stated.question == "vc":
        points = statements.listed(supports.points(witness, asked))
        return ".shatteredSet", f"{lower}", [2, lower, *points]
    if stated.question == "halfgraph":
        convention = stated.parameters["convention"]
        lines = supports.halfgraph(witness, convention, lower, asked)
        code = statements.CONVENTIONS.index(convention)
        return ".halfgraph", f".{convention} {lower}", [3, code, lower, *lines]
    if stated.missing:
        return ".tree", f"{lower}", [1, lower, *supports.tree(witness)]
    strategy = supports.strategy(stated.upper_evidence, asked)
    return ".ldim", f"{lower} {upper}", [0, lower, upper, *supports.tree(witness), *strategy]
