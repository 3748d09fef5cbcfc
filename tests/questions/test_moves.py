"""`ldim` and `vc` of classes that are not 0/1."""

import copy
import hashlib
import json
import random
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import oracle
import verifier
from concept_encodings import formulas_of
from contract.other_solvers import solve_elsewhere
from locations import FROZEN
from mutation import JUNK, mutate, places
from verifier.catalogue import QUESTIONS
from verifier.questions import pose

pytestmark = pytest.mark.usefixtures("one_worker")

TENTHS = [Fraction(n, 10) for n in range(-3, 9)]
KINDS = {
    "labels": ({"labels": True}, ["a", "b", "c"]),
    "partial": ({"partial": True}, [0, 1, 0, 1, None]),
    "margin": ({"margin": Fraction(1, 10)}, TENTHS),
    "labels-partial": ({"labels": True, "partial": True}, [3, 5, 7, None]),
    "margin-partial": ({"margin": Fraction(3, 20), "partial": True}, [*TENTHS, None, None]),
}
DIGESTS = json.loads((FROZEN / "encodings-of-moves.json").read_text())
SIX_WORDS = ["12", "32", "34", "54", "56", "16"]
each_kind = pytest.mark.parametrize("kind", KINDS)
each_name = pytest.mark.parametrize("name", ["ldim", "vc"])


def drawn(kind, seed, shape=None):
    rng, (flags, cells) = random.Random(seed), KINDS[kind]
    rows, points = shape or (rng.choice([1, 2, 5, 9, 12, 16]), rng.randint(1, 4))
    matrix = [rng.choices(cells, k=points) for _ in range(rows)]
    return matrix, verifier.read(matrix, **flags)


def truth(name, kind, matrix):
    return getattr(oracle, f"{name}_of_moves")(matrix, KINDS[kind][0].get("margin"))


@pytest.mark.parametrize("engine", ["search", "sat", "ilp"])
@each_kind
@each_name
def test_each_engine_equals_brute_force_with_a_certificate(name, kind, engine):
    for seed in range(40 if engine == "search" else 7):
        (matrix, data), dual = drawn(kind, seed), seed % 4 == 3
        result = getattr(verifier, name)(data, dual, engine=engine, prove=True)
        stored = json.loads(json.dumps(result.certificate))
        value = truth(name, kind, oracle.transpose(matrix) if dual else matrix)
        assert result.value == verifier.check(data, stored, checker="python").value == value, matrix


@pytest.mark.parametrize("flags", [{"labels": True}, {"partial": True}, {"margin": "1/2"}])
@each_name
def test_a_matrix_of_bits_has_its_plain_value(name, flags, matrix_file):
    ask = getattr(verifier, name)
    for matrix in (*oracle.EDGE_CASES, *(oracle.random_class(seed, 40, 8) for seed in range(25))):
        from_file = verifier.read(matrix_file(matrix), **flags)
        assert (
            ask(verifier.read(matrix, **flags)).value == ask(from_file).value == ask(matrix).value
        )


@pytest.mark.parametrize(
    ("source", "ldim", "vc"),
    [
        ("linear-functions 3 3", 3, 3),
        ("affine-functions 2 5", 3, 3),
        ("permutations 5", 4, 2),
        ("gap-thresholds 20 2", 2, 1),
    ],
)
def test_the_families(source, ldim, vc, cli, tmp_path):
    flag = "--partial" if "gap" in source else "--labels"
    for how in (["--to", "matrix"], ["--names"], ["--to", "json"]):
        (path := tmp_path / "class").write_text(cli("generate", *source.split(), *how).out)
        assert [cli(q, path, flag, "--json").json["value"] for q in ("ldim", "vc")] == [ldim, vc]


def test_the_output_has_the_names_from_the_literature():
    words, numbers = verifier.read(SIX_WORDS, labels=True), verifier.read(SIX_WORDS, margin=0.5)
    holes = verifier.read(["0*", "10", "11"], partial=True)
    found = [
        str(q(d)).splitlines()[0]
        for d in (words, numbers, holes)
        for q in (verifier.ldim, verifier.vc)
    ]
    assert found == [
        "Multiclass Littlestone dimension: 2",
        "Natarajan dimension: 1",
        "Sequential fat-shattering dimension at margin 1/2: 2",
        "Fat-shattering dimension at margin 1/2: 2",
        "Littlestone dimension of a partial class: 1",
        "VC dimension of a partial class: 1",
    ]


def test_a_margin_is_exact():
    """0.3 - 0.1 is less than 0.2 in floating point."""
    margins = ("0.1", "0.10000000000000001")
    assert [verifier.ldim(verifier.read([[0.1], [0.3]], margin=g)).value for g in margins] == [1, 0]


def certified(name, kind, engine="auto"):
    for seed in range(10):
        matrix, data = drawn(kind, seed, (9, 3))
        result = getattr(verifier, name)(data, prove=True, engine=engine)
        weakest = getattr(verifier, name)(data, prove=True, time_limit=0).certificate
        yield data, json.loads(json.dumps(result.certificate)), weakest, truth(name, kind, matrix)


@pytest.mark.parametrize("engine", ["search", "sat"])
@each_kind
@each_name
def test_no_forgery_passes(name, kind, engine):
    """Half of another class's certificate, damaged, with a bound that is true or one too good."""
    rng, group, accepted = random.Random(0), list(certified(name, kind, engine)), 0
    for _ in range(400 if engine == "search" else 60):
        (data, _, weakest, value), (_, genuine, _, _) = rng.choices(group, k=2)
        side, key, wrong = rng.choice([("lower", "witness", 1), ("upper", "upper_evidence", -1)])
        forged = weakest | {key: copy.deepcopy(genuine[key])}
        forged[side] = rng.choice([genuine[side], value + wrong])
        for _ in range(rng.randrange(3)):
            mutate(forged[key], rng)
        verdict = verifier.check(data, forged)
        assert not verdict or verdict.lower <= value <= verdict.upper, forged
        accepted += bool(verdict)
    assert accepted or engine == "sat"


@each_name
@pytest.mark.parametrize(
    ("flags", "matrix", "labels"),
    [
        ({"labels": True}, [["a"], ["a"], ["b"]], ["a", "a"]),
        ({"partial": True}, [[0], [None]], ["0", None]),
        ({"partial": True}, [[0], [None]], ["0", "1"]),
        ({"partial": True, "labels": True}, [[0], [None]], ["0", "None"]),
        ({"margin": "1/2"}, [[0], [0.9]], ["0", "9/10"]),
        ({"margin": "1/2"}, [[0], [0.9]], ["0", "1"]),
        ({"margin": "1/2"}, [[0], [0.9]], ["2", "-1"]),
        ({"margin": "1/2", "partial": True}, [[None], [5]], ["0", "5"]),
    ],
)
def test_a_move_that_the_cells_do_not_allow_is_rejected(name, flags, matrix, labels):
    data = verifier.read(matrix, **flags)
    tree = {"point": 0, "labels": labels, "0": {"concept": 0}, "1": {"concept": 1}}
    witness = tree if name == "ldim" else {"points": [0], "labels": [labels]}
    weakest = getattr(verifier, name)(data, time_limit=0).certificate
    assert verifier.check(data, weakest) and weakest["upper"] == 1
    assert not verifier.check(data, weakest | {"lower": 1, "witness": witness})


@each_kind
@each_name
def test_junk_anywhere_gives_a_true_verdict(name, kind):
    data, genuine, _, value = next(certified(name, kind))
    for holder, key in list(places(genuine))[:60]:
        old = holder[key]
        for holder[key] in JUNK:
            verdict = verifier.check(data, genuine)
            assert not verdict or verdict.lower <= value <= verdict.upper
        holder[key] = old


def test_a_certificate_holds_only_for_its_cells_and_flags():
    matrix = [[0, 0], [0, 1], [1, 0], [1, 1]]
    readings = [{}, {"labels": True}, {"partial": True}, {"margin": "1/2"}, {"margin": "1/3"}]
    classes = [verifier.read(matrix, **flags) for flags in readings]
    certificates = [verifier.ldim(data).certificate for data in classes]
    assert [each["version"] for each in certificates] == [1, 3, 3, 3, 3]
    for data, own in zip(classes, certificates, strict=True):
        for other in (each for each in certificates if each is not own):
            assert not verifier.check(data, other)
            assert not verifier.check(data, other | {"matrix": own["matrix"]})
    for question in QUESTIONS.keys() - {"ldim", "vc"}:
        assert not verifier.check(classes[1], certificates[1] | {"question": question})


@pytest.mark.parametrize("to", ["dimacs", "opb", "lp", "mps"])
@each_name
def test_an_export_decides_both_sides_of_the_value(name, to, tmp_path):
    formula, model = tmp_path / f"formula.{to}", tmp_path / "model"
    for kind in ("labels-partial", "margin"):
        matrix, data = drawn(kind, 1, (9, 3))
        value = truth(name, kind, matrix)
        for at_least in (value + 1, value):
            formula.write_text(verifier.encode(name, data, at_least, to))
            printed = solve_elsewhere(formula)
            assert (printed is None) == (at_least > value)
        model.write_text(printed)
        assert verifier.decode(name, data, model, value).lower == value


@each_name
def test_the_formulas_have_a_known_size_and_never_change(name):
    digest = hashlib.sha256()
    for flags in (KINDS["labels-partial"][0], KINDS["margin-partial"][0]):
        instance = pose(name, verifier.read(FROZEN / "moves" / "cells.txt", **flags)).instance
        for encoding in formulas_of(name).of_cells:
            for size in (1, 2, 3):
                model = encoding.build(instance, size).model
                assert model.literals() <= encoding.literals(instance, size)
                digest.update(repr(model.clauses + model.rows).encode())
    assert digest.hexdigest() == DIGESTS[name]


def test_the_frozen_certificates_are_accepted():
    paths = sorted((FROZEN / "moves").glob("*.json"))
    for certificate in (json.loads(path.read_text()) for path in paths):
        data = verifier.read(FROZEN / "moves" / "cells.txt", **certificate["parameters"])
        assert verifier.check(data, certificate).value == certificate["lower"]
    assert len(paths) == 5


@each_kind
@each_name
def test_pictures_show_the_labels(name, kind):
    _, data = drawn(kind, 3, (12, 3))
    result = getattr(verifier, name)(data)
    texts = {each.text for each in ElementTree.fromstring(verifier.draw(data, result)).iter()}
    label = result.witness["labels"][0] if name == "ldim" else result.witness["labels"][0][0]
    if "margin" in kind:
        label = "≤ " * (name == "ldim") + f"{float(Fraction(label)):g}"
    assert label in texts and label in verifier.draw(data, result, "dot")
    assert "tikzpicture" in verifier.draw(data, None, "tex") and "<svg" in result._repr_html_()


def test_tables_and_bundles(cli, tmp_path):
    table = (
        "table",
        "permutations 3..4",
        "gap-thresholds 9 1",
        "--of",
        "ldim,dual_vc",
        "--jobs",
        1,
    )
    kept = ("--certificates", tmp_path / "all", "--checkpoint", tmp_path / "cells")
    for _ in range(2):
        rows = cli(*table, *kept, "--to", "csv").out.splitlines()
        assert len(rows) == 4 and cli("check", tmp_path / "all", "--with", "python").code == 0
    page = (tmp_path / "all" / "CLAIMS.md").read_text()
    assert (
        "The multiclass Littlestone dimension (labels) of the 24 x 4" in page and "*move*" in page
    )
    matrix = min((tmp_path / "all").glob("matrix-*.json"), key=lambda path: -path.stat().st_size)
    assert cli("ldim", matrix, "--labels", "--certificate", tmp_path / "c").code == 0
    assert cli("bundle", matrix, tmp_path / "c", "--labels", "-o", tmp_path / "one").code == 0
    assert (tmp_path / "one" / matrix.name).read_text() == matrix.read_text()
    assert "NOT COVERED" in cli("check", matrix, tmp_path / "c", "--labels", "--with", "lean").out


def test_no_inequality_of_bits_narrows_a_row():
    """Partial classes of Ldim 1 have duals of any dimension."""
    data = verifier.generate("gap-thresholds", 40, 20)
    (row,) = verifier.table(data, "ldim,dual_ldim,vc", cell_limit=0, jobs=1).rows
    assert all("other cells" not in cell.upper_reason for cell in row.values.values())


@pytest.mark.parametrize(
    "command",
    ["halfgraph", "good --epsilon 1/4", "report", "hodges", "learn define", "ldim --errors 1"],
)
def test_every_other_command_says_that_it_needs_bits(command, cli, matrix_file):
    output = cli(*command.split(), matrix_file([[0, 1], [2, 0]]), "--labels")
    assert (output.code, output.err.count("\n")) == (2, 1) and "needs a 0/1 class" in output.err


def test_every_other_function_says_so_too():
    data = verifier.generate("permutations", 3)
    asks = [getattr(verifier, name) for name in ("halfgraph", "rtd", "randomized", "report")]
    asks += [verifier.learn.define, type(data).complement, lambda d: verifier.convert(d, "cxt")]
    asks += [
        lambda d: verifier.refute("antichain", among=d),
        lambda d: verifier.refute("ldim < 1", among=d),
    ]
    for ask in asks:
        with pytest.raises(verifier.InputError, match="needs a 0/1 class"):
            ask(data)
    (row,) = verifier.table(data, "ldim,star", jobs=1).rows
    assert "star needs a 0/1 class" in row.error
