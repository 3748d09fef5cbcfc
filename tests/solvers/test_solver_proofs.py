"""Proofs that other people's solvers write: DRAT and LRAT, in text and in binary."""

import itertools
import json
import os
import random
import shlex
import shutil

import pytest
from test_solvers import assignments, pigeonhole, random_cnf, satisfies

import oracle
import verifier
from concept_encodings import Model
from locations import ROOT
from verifier.checking.reference import RejectedError, check_proof
from verifier.checking.reference.clausal import has_rat_step
from verifier.engines.formulas import hinted_steps
from verifier.solvers import proofs
from verifier.solvers.backend import Settings
from verifier.solvers.registry import find_solver

pytestmark = pytest.mark.usefixtures("one_worker")

WARMUTH = ROOT / "examples" / "warmuth.txt"
# The system's folders come first, as Lean brings a cadical of its own. .ci/run installs both.
CADICAL = shutil.which("cadical", path=os.pathsep.join([os.defpath, *os.get_exec_path()]))
CADICAL_3 = shutil.which(ROOT / "build" / "cadical3" / "bin" / "cadical")


def real(program, flags):
    return pytest.param(
        f"{shlex.quote(str(program))} -q {flags} --seed={{seed}} {{formula}} {{proof}}",
        marks=pytest.mark.skipif(not program, reason="this release of cadical is not installed"),
        id=flags,
    )


each_real_solver = pytest.mark.parametrize(
    "command",
    [
        real(program, f"{flags} --binary={binary}".strip())
        for program, flags in ((CADICAL, ""), (CADICAL_3, "--lrat"))
        for binary in ("true", "false")
    ],
)


def judge(clauses, proof):
    data = proof.encode() if isinstance(proof, str) else proof
    return proofs.judge_proof(clauses, memoryview(data))


def in_binary(text, lrat, unsigned_ids=False):
    def number(value, is_signed):
        bits = 2 * abs(value) + (value < 0) if is_signed else value
        groups = [bits >> shift & 127 for shift in range(0, bits.bit_length() or 1, 7)]
        return bytes([*(group | 128 for group in groups[:-1]), groups[-1]])

    written = b""
    for words in map(str.split, text.splitlines()):
        letter, words = (b"d", words[1 + lrat :]) if "d" in words else (b"a", words)
        written += letter + b"".join(
            number(int(word), i or letter == b"d" or not unsigned_ids)
            for i, word in enumerate(words)
        )
    return written


@each_real_solver
def test_a_real_proof_is_accepted_but_not_a_part_or_a_forgery(command):
    solver, model = find_solver(command), pigeonhole(5)
    heard = []
    run = proofs.solve_and_check(model, solver, 3, lambda *facts: heard.append(facts))
    proof = bytes(solver.solve(model, Settings(seed=3, proof=True)).proof)
    assert (run.proof.status, run.proof.size) == ("proved", len(proof))
    assert heard == [(run.solution, run.solving_seconds, len(proof))]
    assert (b"\0" in proof) == ("binary=true" in command)
    for length in range(0, len(proof) // 2, len(proof) // 50):
        assert judge(model.clauses, proof[:length]).status == "bad"
    for position in range(0, len(model.clauses), 7):  # without any one clause it has a model
        weaker = [*model.clauses[:position], [99, 100], *model.clauses[position + 1 :]]
        assert judge(weaker, proof).status == "bad"
    for other in (Model(1, [[1], []]), Model(1, [[1, -1], [1, 1], [-1]]), random_cnf(0, 60, 400)):
        assert proofs.solve_and_check(other, solver).proof.status == "proved"
    assert proofs.solve_and_check(Model(1, [[1]]), solver).proof is None


@each_real_solver
def test_a_real_proof_goes_into_a_certificate(command):
    matrix = oracle.clustered_class(1, 9, 6)
    for name in ("vc", "teaching"):
        result = getattr(verifier, name)(matrix, solver=command)
        assert result.value == getattr(oracle, name)(matrix)
        checked = verifier.check(matrix, json.loads(json.dumps(result.certificate)))
        assert checked.assurance == result.assurance
        assert "proof" in vars(result.assurance).values()
        assert not result.notes  # of another engine that wrote the evidence


@pytest.mark.parametrize(
    "command", [real(CADICAL_3, "--factor"), real(CADICAL_3, "--factor --lrat")]
)
def test_real_rat_steps_are_checked(command):
    model = pigeonhole(7)
    proof = find_solver(command).solve(model, Settings(proof=True)).proof
    steps = hinted_steps(model.clauses, proof, command)
    assert has_rat_step({"steps": steps})
    assert check_proof(model.clauses, steps) == "proof"


SQUARE = [[1, 2], [1, -2], [-1, 2], [-1, -2]]
BIG = 10**15  # a new variable, which must take no room
# Whether it is LRAT, the proof, its status, and a part of the reason.
HANDWRITTEN = [
    (False, "1 0\nd 1 2 0\n0\n", "proved", ""),
    (False, f"{BIG} 0\n-{BIG} 1 0\n0\n", "proved", ""),
    (False, "-3 1 0\n3 0\n0\n", "proved", ""),
    (False, "", "bad", "it is empty"),
    (False, "d 1 2 0\n", "bad", "ends before the empty clause"),
    (False, "0\n", "bad", "1 adds a clause that does not follow"),
    (False, "d 1 2 0\n1 0\n0\n", "bad", "2 adds a clause that does not follow"),
    (False, "3 0\n-3 0\n0\n", "bad", "2 adds a clause that does not follow"),
    (False, "3 4 0\n1", "bad", "2 is cut short"),
    (False, "3 4 3 -1 0\n0\n", "not checked", "PR or SR"),
    (True, "5 1 0 1 2 0\n5 d 1 2 0\n900 0 5 3 4 0\n", "proved", ""),
    (True, "5 3 0 0\n6 -3 1 0 -5 1 2 0\n7 0 5 6 3 4 0\n", "proved", ""),
    (True, "5 1 0 1 2 0\n", "bad", "ends before the empty clause"),
    (True, "5 1 0 1 2 0\n6 0 5 3", "bad", "2 is cut short"),
    (True, "5 1 0 1 0\n6 0 5 3 4 0\n", "bad", "1 adds a clause whose hints reach no conflict"),
    (True, "5 1 0 1 2 0\n6 0 3 5 4 0\n", "bad", "clause 3, which forces nothing"),
    (True, "5 1 0 1 2 0\n6 0 6 0\n", "bad", "clause 6, which does not exist"),
    (True, "4 d 2 0\n5 1 0 1 2 0\n6 0 5 3 4 0\n", "bad", "clause 2, which does not exist"),
    (True, "5 1 0 1 2 0\n5 2 0 5 3 0\n", "bad", "number of another clause"),
    (True, "5 3 0 0\n6 -3 0 -5 0\n7 0 5 6 0\n", "bad", "2 adds a clause whose hints"),
]


@pytest.mark.parametrize(("lrat", "text", "status", "reason"), HANDWRITTEN)
def test_small_proofs(lrat, text, status, reason):
    for proof in (text, text.replace("\n", "\r\n"), in_binary(text, lrat)):
        report = judge(SQUARE, proof)
        assert (report.status, report.size) == (status, len(proof))
        assert reason in report.reason


def test_text_may_have_comments_but_no_other_words():
    assert judge(SQUARE, "\ufeffc 0 d\n\n\t1\n 0 \nc\n0").status == "proved"
    assert judge(SQUARE, "c\n5 1 0 1 2 0\nc 7 0\n6 0 5 3 4 0").status == "proved"
    for word in ("one", "1.0", "1-2", "9" * 30):
        report = judge(SQUARE, f"c\n{word} 0\n0\n")
        assert (report.status, report.reason[:22]) == ("not checked", "line 2 holds something")


@each_real_solver
def test_the_dialects_of_other_solvers(command):
    model, lrat = pigeonhole(5), "--lrat" in command
    solver = find_solver(command.replace("binary=true", "binary=false"))
    text = bytes(solver.solve(model, Settings(proof=True)).proof).decode()
    # As CaDiCaL 1.7 writes binary LRAT, and as PicoSAT begins a proof.
    dialect = in_binary(text, True, unsigned_ids=True) if lrat else f"%RUPD32 30 81   \n{text}"
    assert judge(model.clauses, dialect).status == "proved"
    assert judge([[99, 100], *model.clauses[1:]], dialect).status == "bad"
    assert judge(model.clauses, b"x\1\0").status == "not checked"


def test_what_we_cannot_check_is_not_called_wrong(monkeypatch):
    for other in ("pseudo-Boolean proof version 2.0\n", "o 1 1 2 0\n"):
        assert "only DRAT and LRAT" in judge(SQUARE, other).reason
    # The unit 3 is RAT only once the last clause is gone.
    report = judge([*SQUARE, [-3, 4]], "d -3 4 0\n-3 1 0\n3 0\n0\n")
    assert (report.status, "was deleted" in report.reason) == ("not checked", True)
    monkeypatch.setattr(proofs, "available_bytes", lambda: 10)
    assert judge(SQUARE, "1 0\n0\n").status == "not checked"


def test_the_verdict_on_random_drat_is_that_of_the_definition():
    def propagates_to_conflict(clauses, lemma):
        false = set(lemma)
        while not any(-x in false for x in false):
            rest = [set(clause) - false for clause in clauses]
            units = {-min(left) for left in rest if len(left) == 1} - false
            if set() in rest or not units:
                return set() in rest
            false |= units
        return True

    def follows(clauses, lemma):
        return propagates_to_conflict(clauses, lemma) or any(
            all(propagates_to_conflict(clauses, {*lemma, *{*c} - {-x}}) for c in clauses if -x in c)
            for x in lemma
        )

    rng, statuses = random.Random(0), set()
    for seed in range(300):
        model = random_cnf(seed, 4, rng.randint(8, 24))
        clauses, text, valid = list(model.clauses), "", True
        while valid and len(clauses) < 50 and not propagates_to_conflict(clauses, []):
            lemma = [rng.choice((x, -x)) for x in rng.sample(range(1, 7), rng.randint(1, 3))]
            if (valid := follows(clauses, lemma)) or rng.random() < 0.1:
                clauses.append(lemma)
                text += " ".join(map(str, lemma)) + " 0\n"
            else:
                valid = True
        report = judge(model.clauses, text)
        statuses.add((report.status, valid))
        assert (report.status == "proved") == (valid and propagates_to_conflict(clauses, []))
        assert ("does not follow" in report.reason) == (not valid)
        assert report.status == "bad" or not any(satisfies(a, model) for a in assignments(4))
    assert statuses == {("proved", True), ("bad", True), ("bad", False)}


def test_no_rat_step_refutes_a_satisfiable_formula():
    check_proof(SQUARE, [[[3], {"rat": []}], [[-3, 1], {"rat": [[0, 1]]}], [[], [4, 5, 2, 3]]])
    rng = random.Random(0)
    lemmas = [[], [1], [-1], [-2], [3], [-3], [-3, -1], [1, -1], [-1, -1]]
    lists = [list(h) for n in range(4) for h in itertools.product(range(5), repeat=n)]
    for _ in range(10_000):
        steps = [
            [rng.choice(lemmas), {"rat": rng.choices(lists, k=rng.randint(0, 2))}] for _ in range(2)
        ]
        with pytest.raises(RejectedError):
            check_proof(SQUARE[:3], [*steps, [[], rng.choice(lists)]])


@pytest.fixture
def says_no(tmp_path):
    """The command of a program that always answers no, with this proof."""

    def command(proof):
        (tmp_path / "the proof").write_text(proof)
        script = 'cp "$0" "${1#--to=}"; test -f "$2" && echo s UNSATISFIABLE'
        return shlex.join(["sh", "-c", script, str(tmp_path / "the proof"), "--to={proof}"])

    return command


@pytest.mark.parametrize("proof", ["", "0\n", "1"])
def test_a_bad_proof_is_the_fault_of_the_solver(cli, says_no, proof):
    arguments = ("vc", WARMUTH, "--at-least", 2, "--solver", says_no(proof))
    failure = cli(*arguments)
    assert (failure.code, failure.out) == (1, "")
    assert "The fault is the solver's" in failure.err
    assert "bug" not in failure.err
    assert cli(*arguments, "--no-prove", "--json").json["assurance"]["upper"] == "unchecked"


def test_so_is_a_false_no_without_a_proof(cli):
    liar = shlex.join(["sh", "-c", "echo s UNSATISFIABLE"])
    failure = cli("vc", WARMUTH, "--at-least", 2, "--solver", liar, "--prove")
    assert (failure.code, "The fault is the solver's" in failure.err) == (1, True)


def test_so_is_a_bad_model(cli):
    liar = shlex.join(["sh", "-c", "echo s SATISFIABLE; echo v -1 0"])
    failure = cli("vc", WARMUTH, "--at-least", 2, "--solver", liar)
    assert (failure.code, "The fault is the solver's" in failure.err) == (1, True)


@pytest.mark.parametrize(
    ("name", "options"), [("vc", {}), ("good", {"epsilon": "1/3"}), ("teaching", {})]
)
def test_another_engine_stands_in_for_a_proof_that_is_not_checked(
    says_no, monkeypatch, name, options
):
    monkeypatch.setattr(verifier.questions.declaration(name), "presolve", lambda *_: ())
    ask, matrix = getattr(verifier, name), oracle.clustered_class(1, 9, 6)
    value = ask(matrix, **options).value
    at_least = value if name == "teaching" else value + 1
    result = ask(matrix, at_least=at_least, solver=says_no("pseudo-Boolean proof"), **options)
    assert "its proof was not checked (it seems to be VeriPB" in result.notes[0]
    assert verifier.check(matrix, result.certificate)


def test_a_rat_step_needs_version_2():
    frozen = ROOT / "tests" / "frozen"
    certificate = json.loads((frozen / "certificate-v2-vc-slots-rat.json").read_text())
    assert has_rat_step(certificate["upper_evidence"])
    assert verifier.check(frozen / "class.txt", certificate).assurance.upper == "proof"
    assert (
        "later version" in verifier.check(frozen / "class.txt", certificate | {"version": 1}).reason
    )
