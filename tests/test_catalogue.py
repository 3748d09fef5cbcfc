"""One contract for every question of the catalogue."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import oracle
import verifier
from concept_encodings import encodings_of, quantities_of
from verifier.checker import RULES
from verifier.questions import QUESTIONS, declaration, pose

pytestmark = pytest.mark.usefixtures("one_worker")
each_question = pytest.mark.parametrize("name", QUESTIONS)

FROZEN = Path(__file__).parent / "frozen"
SOURCE = Path(verifier.__file__).parent
CLASSES = [*oracle.EDGE_CASES, *(oracle.random_class(seed, 9, 5) for seed in range(14))]
WARMUTH = verifier.generate("warmuth")


def required(name):
    return {each.name: "1/3" for each in declaration(name).takes if each.required}


def ask(name, data, **options):
    return getattr(verifier, name)(data, **required(name), **options)


def test_the_checker_has_rules_for_just_these_questions():
    assert RULES.keys() == QUESTIONS.keys()


@pytest.mark.parametrize(
    ("name", "engine"), [(name, e) for name in QUESTIONS for e in declaration(name).engines]
)
def test_each_engine_equals_the_oracle_with_a_certificate(name, engine, monkeypatch):
    if engine != next(iter(declaration(name).engines)):  # or it might have nothing left to do
        monkeypatch.setattr(declaration(name), "presolve", lambda *_: ())
    for number, matrix in enumerate(CLASSES):
        dual = number % 4 == 3
        truth = getattr(oracle, name)(
            oracle.transpose(matrix) if dual else matrix, **required(name)
        )
        result = ask(name, matrix, dual=dual, engine=engine, prove=True)
        stored = json.loads(json.dumps(result.certificate))
        assert result.value == verifier.check(matrix, stored).value == truth, matrix
        assert "unchecked" not in (result.assurance.lower, result.assurance.upper)


@each_question
def test_at_least_asks_whether_the_value_is_so_much_or_more(name):
    value = ask(name, WARMUTH).value
    for engine in declaration(name).engines:
        answers = [ask(name, WARMUTH, at_least=n, engine=engine).answer for n in (value, value + 1)]
        assert answers == [True, False]


@each_question
def test_with_no_time_the_bounds_are_true_and_certified(name):
    result = ask(name, WARMUTH, time_limit=0, prove=True)
    assert result.lower <= ask(name, WARMUTH).value <= result.upper
    assert verifier.check(WARMUTH, result.certificate)


@each_question
def test_it_has_clauses_and_rows_of_a_known_size(name):
    assert {encoding.kind for encoding in encodings_of(name)} == {"cnf", "linear"}
    for encoding in encodings_of(name):
        assert "Variables" in encoding.description
        for seed in range(20):
            instance = pose(
                name, verifier.read(oracle.random_class(seed, 20, 10)), **required(name)
            ).instance
            instance.parameters.update(concepts=[0])
            for size in (1, 2, 4):
                built = encoding.build(instance, size).model.literals()
                assert built <= encoding.literals(instance, size), (encoding.name, seed, size)


@each_question
def test_it_has_a_picture_and_words(name):
    for matrix in (WARMUTH, [[1]]):
        result = ask(name, matrix)
        assert ElementTree.fromstring(verifier.draw(matrix, result)).tag.endswith("svg")
        assert verifier.draw(matrix, result, "dot").startswith("graph")
        assert f": {result.value}\n" in str(result)
        assert "<svg" in result._repr_html_()


@each_question
def test_it_has_a_frozen_certificate(name):
    assert list(FROZEN.glob(f"certificate-v*-{name}*.json"))


@each_question
def test_it_has_a_command_and_a_function_that_travel(name, cli, matrix_file):
    flags = [word for flag, value in required(name).items() for word in (f"--{flag}", value)]
    printed = cli(name, matrix_file(WARMUTH.to_array()), *flags, "--json").json
    function = pickle.loads(pickle.dumps(getattr(verifier, name)))
    result = pickle.loads(pickle.dumps(function(WARMUTH, **required(name))))
    assert (printed["question"], printed["value"]) == (name, result.value)


@pytest.mark.parametrize(
    "name", [n for q in QUESTIONS for n, each in quantities_of(q).items() if each.hereditary]
)
def test_what_is_declared_hereditary_never_grows_in_a_submatrix(name):
    from verifier.synthesis.claims import value_of

    def value(matrix):
        return value_of(name, verifier.read(matrix))

    for matrix in CLASSES[-14:]:
        columns, whole = oracle.transpose(matrix), value(matrix)
        assert value(matrix + matrix[:1]) == value(oracle.transpose(columns + columns[:1])) == whole
        assert value(matrix[1:] or matrix) <= whole
        assert value(oracle.transpose(columns[1:] or columns)) <= whole


@pytest.mark.parametrize("name", ["vcc", "vc_le", "vc(1/2)", "dual_dual_vc", ""])
def test_an_unknown_name_is_never_answered(name):
    with pytest.raises(verifier.InputError, match="unknown"):
        verifier.encode(name, WARMUTH, 1)


def test_the_machinery_names_no_question():
    named = re.compile(rf"""["']({"|".join(QUESTIONS)})["']""")
    folders = ("engines", "render", "solvers", "jobs", "benchmarking")
    files = [path for folder in folders for path in (SOURCE / folder).glob("*.py")]
    assert len(files) > len(folders)
    assert [path.name for path in files if named.search(path.read_text())] == []


def test_help_loads_no_question():
    program = (
        "import sys, verifier.cli; verifier.cli.run(['--help']); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
