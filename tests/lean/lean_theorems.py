"""The definitions, and theorems that Lean's kernel checks."""

import re
import subprocess

import oracle
import verifier
from verifier.lean import sources


def build(folder):
    return subprocess.run(["lake", "build"], cwd=folder, capture_output=True, text=True)


def test_what_a_reader_must_believe_is_short_and_stands_alone():
    text = dict(sources())["Verified/Definitions.lean"].decode()
    assert len(text.splitlines()) <= 130
    assert "import" not in text


def test_the_audit_has_every_promised_theorem():
    files = {name: content.decode() for name, content in sources()}
    promised = re.findall(r"(?m)^theorem (\w+)", files["Verified/Hodges.lean"])
    audited = re.findall(r"(?m)^#audit (\S+)", files["Verified/Audited.lean"])
    assert audited == ["verdict_sound", *(f"Hodges.{name}" for name in promised)]


def test_no_compiled_code_stands_in_for_a_definition():
    """The audit of axioms would not notice these."""
    for name, content in sources():
        assert not re.search(r"implemented_by|extern|unsafe|csimp", content.decode()), name


def test_an_exported_theorem_builds_only_if_it_is_true_and_fully_proved(tmp_path):
    data, project = verifier.generate("karate"), tmp_path / "lean"
    for result in (
        verifier.vc(data, prove=True),
        verifier.halfgraph(data, True, prove=True),
        verifier.ldim(data),
    ):
        assert verifier.bundle(data, result.certificate, tmp_path, lean=True)
        built = build(project)
        assert built.returncode == 0, built.stdout
        assert "'claim' depends on axioms: [propext, Classical.choice, Quot.sound]" in built.stdout
    assert verifier.check_bundle(tmp_path)
    text = (project / "Theorem.lean").read_text()
    assert (
        "theorem claim : LdimBetween matrix {0} {0}".format(oracle.ldim(data.to_array().tolist()))
        in text
    )
    for forged, complaint in [
        (text.replace("  [1, 2, 3,", "  [2, 3,", 1), "decide"),
        (text.replace("+kernel) (by decide +kernel)", "+kernel) (by sorry)"), "sorryAx"),
        (text.replace("+kernel) (by decide +kernel)", "+kernel) (by native_decide)"), "rests on"),
    ]:
        assert forged != text
        (project / "Theorem.lean").write_text(forged)
        built = build(project)
        assert (built.returncode != 0, complaint in built.stdout) == (True, True), built.stdout
