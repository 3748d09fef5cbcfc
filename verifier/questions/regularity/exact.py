"""A regular partition into a given number of parts, as an integer program.

Variables: vertex v is in part B; v is joined to most of B; the pair (A, B) is dense; v is in A
and differs from that pair's entry in its opinion of B.
Rows: each vertex is in one part. Each part has its size, or any size but 0. For each vertex and
part, the members against the vertex's opinion keep the budget. For each pair, so do the vertices
that differ. Parts that can be exchanged come in the order of their first vertices.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import ceil

from concept_encodings.model import Model, chosen, times
from verifier.questions.regularity.graph import equal_sizes
from verifier.solvers.backend import Settings, Solver

Rows = Sequence[tuple[int, ...]]


def literals(vertices: int, count: int) -> int:
    """Roughly."""
    return vertices * count * (3 * vertices + 10 * count)


def solve(
    rows: Rows, epsilon: Fraction, count: int, equitable: bool, solver: Solver, settings: Settings
) -> list[int] | bool:
    """The part of each vertex, or else whether the solver found that there is no partition."""
    model, member = _build(rows, epsilon, count, equitable)
    solution = solver.solve(model, settings)
    if solution.status != "yes":
        return solution.status == "no"
    return [part for _, part in sorted(chosen(member, set(solution.true)))]


def _build(
    rows: Rows, epsilon: Fraction, count: int, equitable: bool
) -> tuple[Model, dict[tuple[int, int], int]]:
    model, order, parts = Model(), len(rows), range(count)
    vertices = sorted(range(order), key=lambda v: -len(rows[v]))
    member, opinion = (model.group(product(vertices, parts)) for _ in range(2))
    sizes = equal_sizes(order, count)
    # No share of a part lies between ε and this, which has small coefficients.
    share = min(Fraction(ceil(epsilon * size), size) for size in range(1, order + 1))

    def keep_budget(counted: list[int], b: int, switch: int | None = None) -> None:
        """Few of these are true; or, if `switch` is, all but a few of the part's number."""
        if equitable:
            spare = ceil(epsilon * sizes[b]) - 1
            terms = times(1, counted) | ({switch: spare - sizes[b]} if switch else {})
            model.row(terms, "<=", spare)
            if switch:
                model.row(terms, ">=", 0)
            return
        p, q = share.as_integer_ratio()
        few = times(-p, (member[v, b] for v in vertices))
        most = dict.fromkeys(few, q - p)
        for variable in counted:
            few[variable] = few.get(variable, 0) + q
            most[variable] = -p
        model.row(few | ({switch: -q * len(counted)} if switch else {}), "<=", -1)
        if switch:
            model.row(most | {switch: q * order}, "<=", q * order - 1)

    for v in vertices:
        model.row(times(1, (member[v, b] for b in parts)), "=", 1)
    for b in parts:
        members = [member[v, b] for v in vertices]
        if equitable:
            model.row(times(1, members), "=", sizes[b])
        else:
            model.clause(*members)
        if b and not (equitable and sizes[b] != sizes[b - 1]):
            for place, variable in enumerate(members):
                model.clause(-variable, *(member[v, b - 1] for v in vertices[:place]))
        for v in vertices:
            keep_budget([member[u, b] for u in rows[v]], b, opinion[v, b])
    for a, b in product(parts, parts):
        dense, differs = model.variable(), model.group(vertices)
        for v in vertices:
            model.clause(-member[v, a], -opinion[v, b], dense, differs[v])
            model.clause(-member[v, a], opinion[v, b], -dense, differs[v])
        keep_budget(list(differs.values()), a)
    return model, member
