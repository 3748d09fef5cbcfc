"""A bundle's refutation of a tree matrix, as the numbers that `Verified/Backings.lean` reads.

None of this is trusted. The encodings only tell Lean which number each variable and each clause has
in the stored proof. Lean builds the formula itself, and takes no clause that is not in it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from concept_encodings.circuit import FALSE, TRUE
from concept_encodings.claims.every_size import TreeFormula, TreeProblem
from verifier.checking.reference.clausal import has_rat_step
from verifier.checking.reference.folder import Folder
from verifier.lean.statements import CONVENTIONS, listed, nested
from verifier.runtime.plain import Json

Limits = Sequence[tuple[str, int]]  # each quantity, by its name in claims, is at most its limit


def of_claim(folder: Folder, cases: list[Json], limits: Limits, ldim: int) -> list[int] | None:
    """None if the cases have no proof that Lean can follow. The other checkers must have accepted
    them."""
    evidence = _evidence(folder, cases, limits, ldim)
    return None if evidence is None else [1, *evidence]


def of_base(folder: Folder, base: Json, name: str) -> list[int] | None:
    """The same for the base of an extremal claim, whose half-graphs have this name in claims."""
    size, ldim = base["halfgraph"], base["ldim"]
    evidence = _evidence(folder, base["cases"], [(name, size)], ldim)
    convention = CONVENTIONS.index(base["convention"])
    return None if evidence is None else [2, convention, size, ldim, *evidence]


def _evidence(folder: Folder, cases: list[Json], limits: Limits, ldim: int) -> list[int] | None:
    tightest = dict(sorted(limits, reverse=True))
    problem = TreeProblem(ldim + 1, tuple(sorted(tightest.items())), False)
    file = next((case["file"] for case in cases if case == case | problem.to_json()), None)
    if file is None or has_rat_step(proof := folder.json(file)):
        return None
    formula = TreeFormula(problem)
    for name, points in proof["lemmas"]:
        formula.limit(name, points)
    uses = (
        [limits.index((name, tightest[name])), *nested(_place(x + 1) for x in points)]
        for name, points in proof["lemmas"]
    )
    return [
        *nested(_gates(formula)),
        *nested(uses),
        *nested(map(_clause, formula.model.clauses)),
        *nested([*_clause(lemma), *_hints(hints)] for lemma, hints in proof["steps"]),
    ]


def _gates(formula: TreeFormula) -> Iterator[list[int]]:
    """For each variable, from 0. One that is no entry and has no inputs is true."""
    rows, circuit = formula.unknown.entries, formula.unknown.circuit
    entries = {
        variable: [0, *_place(leaf), *_place(node)]
        for leaf, row in enumerate(rows, len(rows))
        for node, variable in enumerate(row, 1)
        if variable not in (TRUE, FALSE)
    }
    for variable in range(formula.model.variables + 1):
        yield entries.get(variable) or [1, *_clause(circuit.inputs_of(variable))]


def _place(number: int) -> tuple[int, ...]:
    """From its number in heap order, where the root is 1."""
    return listed([number >> up & 1 for up in range(number.bit_length() - 1)])


def _clause(literals: Sequence[int]) -> tuple[int, ...]:
    return listed([2 * abs(literal) + (literal > 0) for literal in literals])


def _hints(hints: list[Any]) -> tuple[int, ...]:
    """No checker reads what comes after the conflict, so that may be anything."""
    return listed([hint for hint in hints if type(hint) is int and hint >= 0])
