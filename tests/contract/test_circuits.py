"""Each quantity that a claim can name, against its definition."""

import itertools
import re
from functools import cache

import pytest
from pysat.solvers import Solver

import oracle
import verifier
from concept_encodings import formulas_of
from concept_encodings.claims.conditions import CONDITIONS
from concept_encodings.claims.every_size import TreeProblem, tree_problems
from concept_encodings.claims.names import QUANTITIES, TAKE_ERRORS, quantity
from concept_encodings.unknown_class import SubsetOfCube
from contract.cases import CLASSES, EPSILONS
from verifier.catalogue import QUESTIONS
from verifier.questions import declaration, pose
from verifier.synthesis import any_size
from verifier.synthesis.claims import parse_claim
from verifier.theorems.small_classes import all_classes

NAMES = [
    spelled
    for name, each in QUANTITIES.items()
    for spelled in (
        [f"{name}({a})" for a in (EPSILONS if each.takes_epsilon else (1, 2))]
        if each.takes_epsilon or name == "uniform"
        else [name]
    )
]
HEREDITARY = [name for name in NAMES if quantity(name).hereditary]
COUNTS = {"points": lambda matrix: len(matrix[0]), "concepts": len}


def truth(name, matrix):
    if name in COUNTS:
        return COUNTS[name](matrix)
    if (condition := name.partition("(")[0]) in CONDITIONS:
        return int(getattr(oracle, condition)(matrix, *map(int, re.findall("[0-9]+", name))))
    question = pose(name, verifier.read([[0]]))
    matrix = oracle.transpose(matrix) if question.dual else matrix
    return getattr(oracle, question.name)(matrix, **question.parameters)


@cache
def classes(points):
    return list(all_classes(points))


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_claim_can_use_each_name_of_a_question(name):
    formulas = formulas_of(name)
    assert {*formulas.quantities, *formulas.without_circuit} in (
        {name, *declaration(name).variants, *[f"{name}(K)"] * (name in TAKE_ERRORS)},
        set(),
    )


def assert_exact(name):
    measured = quantity(name)
    sample = classes(4)[:: 7 if measured.hereditary or name in COUNTS else 23]
    if name.partition("(")[0] in CONDITIONS:  # few classes meet one
        sample = sample + [matrix for matrix in classes(4) if truth(name, matrix)][:150]
    values = [truth(name, matrix) for matrix in sample]
    assert set(values) <= set(measured.values(4))
    sizes = range(1, 6) if measured.hereditary or name in COUNTS else measured.values(4)[1:]
    for k, sign in itertools.product(sizes, (1, -1)):
        unknown = SubsetOfCube(4)
        unknown.circuit.require(sign * measured.circuit(unknown, [1, 2, 4, 8], k))
        with Solver(name="glucose4", bootstrap_with=unknown.circuit.model.clauses) as solver:
            for matrix, value in zip(sample, values, strict=True):
                rows = {sum(bit << x for x, bit in enumerate(row)) for row in matrix}
                fixed = [v if row in rows else -v for row, v in enumerate(unknown.present)]
                may_err = measured.optimistic and sign > 0 and value < k
                assert may_err or solver.solve(fixed) == ((value >= k) == (sign > 0))


@pytest.mark.parametrize("name", NAMES)
def test_each_circuit_is_exact_or_declared_optimistic(name):
    assert_exact(name)


@pytest.mark.parametrize("name", HEREDITARY)
def test_what_is_declared_hereditary_never_grows_in_a_submatrix(name):
    for matrix in CLASSES[-14:]:
        columns, whole = oracle.transpose(matrix), truth(name, matrix)
        assert truth(name, matrix + matrix[:1]) == whole
        assert truth(name, oracle.transpose(columns + columns[:1])) == whole
        assert truth(name, matrix[1:] or matrix) <= whole
        assert truth(name, oracle.transpose(columns[1:] or columns)) <= whole


@pytest.mark.parametrize("name", [name for name in NAMES if "ldim" not in name])
def test_only_those_enter_the_argument_for_every_size(name):
    limit = name if name.partition("(")[0] in CONDITIONS else f"{name} <= 1"
    problems = tree_problems(parse_claim(f"{limit} -> ldim <= 1").term)
    assert (problems is not None) == (name in HEREDITARY)


@pytest.mark.parametrize("name", HEREDITARY)
def test_the_tree_matrix_agrees_with_enumeration(name):
    """A tree of depth 2 has a matrix with 3 points, so enumeration on 3 points decides it."""
    least = min(truth(name, m) for m in classes(2) + classes(3) if oracle.ldim(m) >= 2)
    for limit in range(3):
        outcome = any_size.search_tree_matrix(TreeProblem(2, ((name, limit),), False), 10**6)
        assert outcome["status"] == ("found" if least <= limit else "none")
