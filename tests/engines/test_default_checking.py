"""With neither `--prove` nor `--no-prove`, the bound with no witness is checked within a budget."""

import pytest

import verifier
from verifier.catalogue import QUESTIONS
from verifier.checking.reference import Checker
from verifier.questions import declaration
from verifier.runtime.errors import TooLargeError

pytestmark = pytest.mark.usefixtures("one_worker")
KARATE = verifier.generate("karate")


@pytest.fixture
def ample_budget(monkeypatch):
    monkeypatch.setattr("verifier.engines.driver._CHECKING_SECONDS", 200)


@pytest.fixture
def no_budget(monkeypatch):
    monkeypatch.setattr("verifier.engines.driver._CHECKING_SECONDS", 0)
    monkeypatch.setattr("verifier.engines.driver._CHECKING_FACTOR", 0)


def ask(name, data, **options):
    epsilon = {each.name: "1/4" for each in declaration(name).takes if each.name == "epsilon"}
    return getattr(verifier, name)(data, **epsilon, **options)


@pytest.mark.usefixtures("ample_budget")
@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_holds_what_was_checked(name):
    data = verifier.generate("florentine")
    result = ask(name, data)
    verdict = verifier.check(data, result.certificate, checker="python")
    assert (verdict.value, verdict.assurance) == (result.value, result.assurance)
    assert "unchecked" not in vars(result.assurance).values()
    assert ask(name, data, prove=False).certificate is None


@pytest.mark.usefixtures("no_budget")
@pytest.mark.parametrize("name", ["vc", "halfgraph", "star", "good"])
def test_the_end_of_the_budget_changes_only_the_assurance(name):
    result, proved = ask(name, KARATE), ask(name, KARATE, prove=True)
    assert (result.value, result.stopped) == (proved.value, None)
    assert (result.assurance.upper, proved.assurance.upper) == ("unchecked", "checked")
    assert "--prove would go on" in result.notes[-1]
    assert verifier.check(KARATE, result.certificate).upper > result.value


@pytest.mark.usefixtures("no_budget")
def test_the_exit_code_stays_and_ldim_has_no_budget(cli, matrix_file):
    file = matrix_file(KARATE.to_array())
    printed = cli("teaching", file)
    assert (printed.code, "the lower bound ran out of its budget" in printed.out) == (0, True)
    assert cli("ldim", file, "--json").json["assurance"]["upper"] == "checked"


@pytest.mark.parametrize("error", [TooLargeError, MemoryError, KeyboardInterrupt])
def test_only_ctrl_c_counts_as_stopping(monkeypatch, error):
    check = Checker.check_refutation

    def fail(checker, bound, evidence):
        if evidence["kind"] != "size":
            raise error
        return check(checker, bound, evidence)

    monkeypatch.setattr(Checker, "check_refutation", fail)
    try:
        result = verifier.vc(KARATE)
    except verifier.Interrupted as interruption:
        result = interruption.result
    assert (result.value, result.assurance.upper) == (3, "unchecked")
    assert result.stopped == ("interrupt" if error is KeyboardInterrupt else None)


@pytest.mark.usefixtures("ample_budget")
def test_rejected_evidence_is_an_error_even_unasked(monkeypatch):
    monkeypatch.setattr("verifier.questions.vc._Search._evidence", lambda _: {"kind": "size"})
    with pytest.raises(verifier.EngineError, match="rejected"):
        verifier.vc(KARATE)


@pytest.mark.parametrize("name", QUESTIONS)
def test_help_offers_only_the_engines_that_a_question_has(cli, name):
    offered = "|".join(["auto", *declaration(name).engines])
    assert f"--engine [{offered}]" in cli(name.replace("_", "-"), "--help").out
