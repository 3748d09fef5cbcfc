"""A Lake project with a theorem about one matrix, which Lean's kernel checks."""

from collections.abc import Iterator

from verifier.checker import Table
from verifier.errors import InputError
from verifier.lean import sources
from verifier.lean.statement import Statement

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


def theorem(table: Table, statement: Statement) -> bytes:
    """A received theorem is compared with this text, so a release's wording must stay."""
    if statement.claim is None:
        raise InputError(f"--lean covers ldim, vc and halfgraph, and not {statement.question}")
    if len(table.rows) * table.points > _MAX_CELLS:
        raise InputError(
            f"Lean's kernel suits matrices of up to {_MAX_CELLS:,} cells; use `check --with lean`"
        )
    asked, matrix = (table.transposed(), "matrix.dual") if statement.dual else (table, "matrix")
    kind, rest = statement.claim.split(" ", 1)
    return _THEOREM.format(
        points=table.points,
        rows=",\n".join(f"  {list(row)}" for row in table.rows),
        meaning=_MEANINGS[kind].format(matrix=matrix, rest=rest),
        claim=statement.claim,
        matrix=matrix,
        bits=sum(1 << h * asked.points + x for h, row in enumerate(asked.rows) for x in row),
        numbers=statement.numbers,
    ).encode()
