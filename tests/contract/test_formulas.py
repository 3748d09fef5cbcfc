"""Each encoding and each optimum, solved by a program that is not ours."""

import hashlib
import json

import pytest

import oracle
import verifier
from concept_encodings import Instance, formulas_of
from contract.cases import CASES, each_question
from contract.other_solvers import optimise_elsewhere, solve_elsewhere, value_from
from locations import FROZEN
from verifier.questions import declaration

WITH_FORMULAS = [case for case in CASES if {"sat", "ilp"} & set(case.kind.engines)]
DECIDED = [case for case in CASES if case.rules.has_one_formula]
ENCODED = [(case, each) for case in DECIDED for each in formulas_of(case.name).encodings]
each_optimum = pytest.mark.parametrize(
    "case", [case for case in WITH_FORMULAS if formulas_of(case.name).optimum], ids=str
)


@each_question
def test_it_has_an_encoding_for_each_engine_that_needs_one(case):
    kinds = {encoding.kind for encoding in formulas_of(case.name).encodings}
    engines = declaration(case.name).engines
    assert kinds == {kind for e, kind in (("sat", "cnf"), ("ilp", "linear")) if e in engines}


@pytest.mark.parametrize("case", WITH_FORMULAS, ids=str)
def test_a_formula_is_described_and_of_a_known_size(case):
    formulas = formulas_of(case.name)
    for encoding in formulas.encodings:
        assert "Variables" in encoding.description
        for seed in range(20):
            instance = case.pose(oracle.random_class(seed, 20, 10)).instance
            instance.parameters.update(concepts=[0])
            built = [(encoding, size) for size in (1, 2, 4)]
            if formulas.optimum and seed < 10:
                built.append((formulas.optimum.adapt(encoding), formulas.optimum.size(instance)))
            for each, size in built:
                if (bound := each.literals(instance, size)) < 300_000:
                    assert each.build(instance, size).model.literals() <= bound


@pytest.mark.parametrize(
    ("case", "encoding", "to"),
    [
        (case, encoding.name, to)
        for case, encoding in ENCODED
        for to in ("dimacs", "opb", "lp", "mps")[encoding.kind != "cnf" :]
    ],
    ids=str,
)
def test_an_export_decides_both_sides_of_the_value(tmp_path, case, encoding, to):
    formula, model = tmp_path / f"formula.{to}", tmp_path / "model"
    for matrix in [[[0], [1]], oracle.clustered_class(1, 9, 6), oracle.random_class(5, 8, 6)]:
        value, minimises = case.truth(matrix), case.pose(matrix).minimises
        asked = {"encoding": encoding, **case.options(matrix)}
        for at_least in filter(None, (value, value + 1)):
            formula.write_text(text := verifier.encode(case.name, matrix, at_least, to, **asked))
            assert f" {'<' if minimises else '>='} {at_least}" in text
            printed = solve_elsewhere(formula)
            assert (printed is not None) == ((value >= at_least) != minimises)
            if printed is not None:
                model.write_text(printed)
                decoded = verifier.decode(case.name, matrix, model, at_least, **asked)
                assert (decoded.upper if minimises else decoded.lower) == value


def assert_optimum(folder, case, matrix, to, encoding=None):
    formula, model = folder / f"formula.{to}", folder / "model"
    asked = {"maximise": True, "encoding": encoding, **case.options(matrix)}
    formula.write_text(verifier.encode(case.name, matrix, to=to, **asked))
    value = value_from(optimise_elsewhere(formula, model), formula.read_text())
    result = verifier.decode(case.name, matrix, model, **asked)
    decoded = result.upper if result.lower is None else result.lower
    assert (value, decoded, result.assurance) == (*[case.truth(matrix)] * 2, "checked"), matrix


@each_optimum
def test_rc2_reaches_the_true_optimum(tmp_path, case):
    for encoding in (e.name for e in formulas_of(case.name).encodings if e.kind == "cnf"):
        for matrix in [*oracle.EDGE_CASES, *(oracle.random_class(s, 9, 5) for s in range(8))]:
            assert_optimum(tmp_path, case, matrix, "wcnf", encoding)


@pytest.mark.parametrize("to", ["opb", "lp", "mps"])
@each_optimum
def test_scip_reaches_the_true_optimum(tmp_path, case, to):
    for matrix in ([[1]], oracle.clustered_class(len(to), 6, 4), oracle.random_class(5, 6, 5)):
        assert_optimum(tmp_path, case, matrix, to)
    assert_optimum(tmp_path, case, matrix, to, formulas_of(case.name).encodings[0].name)


@each_question
def test_each_encoding_has_a_frozen_digest(case):
    """Stored proofs name clauses by their place. A new encoding gets a line in the file."""
    matrix = verifier.read(FROZEN / "class.txt").to_array().tolist()
    own, frozen = case.pose(matrix).instance, json.loads((FROZEN / "encodings.json").read_text())
    if any(each.literals(own, 2) > 10**6 for each in formulas_of(case.name).encodings):
        own = case.pose([row[:5] for row in matrix]).instance
    digests = {}
    for encoding in formulas_of(case.name).encodings:
        digest = hashlib.sha256()
        for size, convention in ((2, "lt"), (3, "le"), (4, "chain")):
            varied = {"convention": convention, "epsilon": f"1/{size}", "concepts": [0, 2, 3, 5]}
            instance = Instance(own.rows, own.points, {**own.parameters, **varied})
            model = encoding.build(instance, size).model
            digest.update(repr(model.clauses + model.rows).encode())
        digests[f"{case.name} {encoding.name} {encoding.version}"] = digest.hexdigest()
    assert digests == {key: frozen[key] for key in frozen if key.split()[0] == case.name}
