"""Is there a class on exactly n points that breaks the claim?

The claim becomes a decision diagram over the values of its quantities. Each edge is an
interval of values, and so two threshold circuits; only those that matter are built.
"""

from functools import cache
from itertools import groupby

from concept_encodings.cardinality import unary_sum
from concept_encodings.circuit import FALSE, TRUE
from concept_encodings.unknown_class import SubsetOfCube
from verifier.concept_class import from_dense
from verifier.errors import EngineError, InputError
from verifier.plain import Json
from verifier.synthesis.candidates import breaks
from verifier.synthesis.claim import Apply, Term, names_in, substitute
from verifier.synthesis.growing import GrowingFormula, verify_unsatisfiable
from verifier.synthesis.quantities import quantity, value_of

MAX_POINTS = 10
_POINTS_IN_ONE_JOB = 4
_CONFLICTS_PER_CLASS = 100
_MAX_CASES = 200_000

# A leaf says whether the claim fails. A node is a quantity, and (low, high, node's number) edges.
_Node = bool | tuple[str, tuple[tuple[int, int, int], ...]]


def _diagram(claim: Term, points: int) -> tuple[list[_Node], int]:
    numbers: dict[_Node, int] = {False: 0, True: 1}

    @cache
    def node(term: Term) -> int:
        if not isinstance(term, Apply):
            return int(term != 1)  # where the claim is undefined, the user should hear of it too
        if node.cache_info().misses > _MAX_CASES:
            raise InputError("the claim has too many cases; try it with fewer quantities")
        name = names_in(term)[0]
        runs = groupby(
            quantity(name).values(points), lambda value: node(substitute(term, {name: value}))
        )
        edges = tuple((min(values := list(run)), max(values), child) for child, run in runs)
        return edges[0][2] if len(edges) == 1 else numbers.setdefault((name, edges), len(numbers))

    root = node(claim)
    return list(numbers), root


def _failure(claim: Term, unknown: SubsetOfCube, optimistic: dict[tuple[str, int], int]) -> int:
    """Adds to `optimistic` the gates that may be true without cause."""
    nodes, root = _diagram(claim, unknown.points)
    circuit, bits = unknown.circuit, [1 << x for x in range(unknown.points)]

    @cache
    def at_least(name: str, k: int) -> int:
        measured = quantity(name)
        values = measured.values(unknown.points)
        if not values[0] < k <= values[-1]:
            return TRUE if k <= values[0] else FALSE
        gate = measured.circuit(unknown, bits, k)
        if measured.optimistic:
            optimistic[name, k] = gate
        return gate

    @cache
    def literal(number: int) -> int:
        node = nodes[number]
        if isinstance(node, bool):
            return TRUE if node else FALSE
        name, edges = node
        return circuit.any_of(
            circuit.all_of([literal(child), at_least(name, low), -at_least(name, high + 1)])
            for low, high, child in edges
            if child
        )

    return literal(root)


def cubes(points: int) -> range:
    """The jobs that a size splits into. Each fixes whether three given rows are present."""
    return range(1 if points <= _POINTS_IN_ONE_JOB else 8)


def search_cube(
    claim: Term, points: int, max_concepts: int, cube: int, conflicts: int, prove: bool
) -> Json:
    unknown = SubsetOfCube(points)
    model = unknown.circuit.model
    optimistic: dict[tuple[str, int], int] = {}
    unknown.circuit.require(_failure(claim, unknown, optimistic))
    unknown.break_symmetry()
    if max_concepts < len(unknown.present):
        model.clause(
            -unary_sum(model, unknown.present, max_concepts + 1, forced=True, justified=False)[-1]
        )
    if len(cubes(points)) > 1:
        for i, row in enumerate((0, -1, 1)):
            model.clause(unknown.present[row] if cube >> i & 1 else -unknown.present[row])
    formula = GrowingFormula(model, conflicts)
    while satisfiable := formula.solve():
        matrix = unknown.decode(formula.true)
        if not optimistic or breaks(claim, matrix):
            return {"status": "found", "matrix": matrix}
        _rule_out_subclasses(unknown, optimistic, formula.true)
        formula.charge(_CONFLICTS_PER_CLASS)
    if satisfiable is False and prove:
        return {"status": "none", **verify_unsatisfiable(model)}
    return {"status": "open" if satisfiable is None else "none"}


def _rule_out_subclasses(
    unknown: SubsetOfCube, optimistic: dict[tuple[str, int], int], true: set[int]
) -> None:
    """The class in this model falls short where a gate said that it would not."""
    data = from_dense(unknown.decode(true))
    absent = [row for row in unknown.present if row not in true]
    false = [
        gate for (name, k), gate in optimistic.items() if gate in true and value_of(name, data) < k
    ]
    if not false:
        raise EngineError("the ordinary engines do not confirm the solver's counterexample")
    for gate in false:
        unknown.circuit.model.clause(-gate, *absent)
