"""A bundle stands alone, and nothing false or damaged gets through it."""

import copy
import gzip
import hashlib
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import verifier
from locations import FROZEN
from mutation import mutate
from verifier.catalogue import QUESTIONS
from verifier.checking.reference import statements
from verifier.checking.reference.bundle import CLAIM_MARK

pytestmark = pytest.mark.usefixtures("one_worker")

EVERY_SIZE = "halfgraph_chain <= 2 -> ldim <= 3"
MAKERS = {
    "report": lambda to: verifier.report(verifier.generate("warmuth"), all=True, certificates=to),
    "hodges": lambda to: verifier.hodges([[0, 1], [1, 1]], certificates=to),
    "smallest": lambda to: verifier.refute("ldim <= vc", jobs=1, certificates=to),
    "cubes": lambda to: verifier.refute("ldim <= points", jobs=1, certificates=to),
    "lemmas": lambda to: verifier.refute(
        "nctd <= 1 or concepts > 4", max_points=3, jobs=1, certificates=to
    ),
    "good": lambda to: verifier.refute("good(0.5) >= points", jobs=1, certificates=to),
    "every size": lambda to: verifier.refute(EVERY_SIZE, jobs=1, certificates=to),
    "extremal": lambda to: verifier.extremal(2, jobs=1, certificates=to),
}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    return tmp_path_factory.mktemp("bundles")


@pytest.fixture
def made(originals, tmp_path):
    def copy_of(name):
        if not (originals / name).exists():
            MAKERS[name](originals / name)
        return Path(shutil.copytree(originals / name, tmp_path / "bundle", dirs_exist_ok=True))

    return copy_of


def bare(folder):
    command = [sys.executable, "-I", "-S", "check.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def listing(folder):
    return json.loads((folder / "bundle.json").read_text())


def forge(folder, claims, files=()):
    """As a forger would: with the page and the digests to match."""
    for name, content in dict(files).items():
        (folder / name).write_bytes(content)
    lines = []
    for entry in claims:
        try:
            certificate = entry["kind"] == "value" and json.loads(
                (folder / entry["certificate"]).read_text()
            )
            lines.append(
                statements.of_value(certificate, entry["matrix"])
                if certificate
                else statements.of_theorem(entry)
            )
        except Exception:
            lines.append("")
    (folder / "CLAIMS.md").write_text("".join(f"{CLAIM_MARK}{line}\n" for line in lines))
    old = listing(folder)
    digests = {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in old["files"]
    }
    (folder / "bundle.json").write_text(json.dumps(old | {"claims": claims, "files": digests}))
    return verifier.check_bundle(folder)


@pytest.mark.slow
@pytest.mark.parametrize("name", MAKERS)
def test_bare_python_and_the_installed_checkers_agree(made, cli, name):
    folder = made(name)
    alone, installed = bare(folder), cli("check", folder, "--json").json
    assert (alone.returncode, installed["accepted"]) == (0, True), alone.stdout + alone.stderr
    printed = [f"{each['assurance']}: {each['claim']}" for each in installed["claims"]]
    assert alone.stdout.splitlines() == [*printed, "ACCEPTED."]
    in_python = cli("check", folder, "--with", "python", "--json").json["claims"]
    assert in_python == [each | {"checker": "python"} for each in installed["claims"]]
    assert not list(folder.rglob("__pycache__"))


@pytest.mark.slow
def test_the_claims_are_the_ones_that_were_printed(made):
    def claims(name):
        return [each.claim for each in verifier.check_bundle(made(name)).claims]

    assert len(claims("report")) == 9 + len(QUESTIONS) - 5 + 2  # and two variants
    assert claims("every size") == [f"`{EVERY_SIZE}` is true for classes of every size."]
    assert claims("cubes") == ["`ldim <= points` is true for every class on at most 5 points."]
    assert claims("extremal")[-1].endswith("half-graphs (lt) have size at most 2 is 2.")
    *_, false, smallest = claims("smallest")
    assert ("is false for" in false, "is smaller than" in smallest) == (True, True)


def test_the_checker_is_copied_and_the_released_names_are_kept(made):
    folder, source = made("smallest"), Path(verifier.__file__).parent / "checking" / "reference"
    assert {p.name: p.read_bytes() for p in source.glob("*.py")} == {
        p.name: p.read_bytes() for p in (folder / "checker").iterdir()
    }
    assert json.loads((folder / "ldim.json").read_text())["lower"] == 2
    assert "symmetry breaking" in (folder / "CLAIMS.md").read_text()


def test_a_missing_or_altered_file_is_a_rejection(made):
    folder = made("smallest")
    for name in [*listing(folder)["files"], "bundle.json"]:
        content = (folder / name).read_bytes()
        (folder / name).write_bytes(content + b"#")
        assert not verifier.check_bundle(folder), name
        (folder / name).unlink()
        assert name in verifier.check_bundle(folder).reason
        (folder / name).write_bytes(content)
    (folder / "vc.json").unlink()
    assert (bare(folder).returncode, bare(folder).stdout[:9]) == (1, "REJECTED:")


def test_no_code_from_a_bundle_runs_and_no_file_outside_is_read(made, tmp_path):
    folder = made("hodges")
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    assert forge(folder, listing(folder)["claims"], {"check.py": trap, "checker/bundle.py": trap})
    assert not (tmp_path / "ran").exists()
    (folder / "ldim.json").rename(tmp_path / "outside.json")
    (folder / "ldim.json").symlink_to(tmp_path / "outside.json")
    assert "link" in verifier.check_bundle(folder).reason
    (folder / "bundle.json").write_text(
        json.dumps(listing(folder) | {"files": {"../outside.json": ""}})
    )
    assert "no name" in verifier.check_bundle(folder).reason


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("every size", {"claim": "halfgraph_chain <= 2 -> ldim <= 2"}, "no case covers"),
        ("every size", {"claim": "halfgraph_chain <= 3 -> ldim <= 3"}, "no case covers"),
        ("every size", {"claim": "rtd <= 2 -> ldim <= 3"}, "does not come down"),
        ("every size", {"cases": []}, "no case covers"),
        ("cubes", {"points": 6}, "no case covers cube 0 on 6"),
        ("cubes", {"claim": "ldim < points"}, "proof step"),
        ("smallest", {"claim": "ldim <= vc and concepts <= 2"}, "proof step"),
        ("extremal", {"upper": 1}, "does not follow"),
        ("extremal", {"lower": 3}, "do not break"),
        ("extremal", {"halfgraph": 3}, "does not follow"),
        ("extremal", {"convention": "chain"}, "no certificate"),
    ],
)
def test_a_changed_claim_is_rejected(made, name, change, reason):
    folder = made(name)
    *others, last = listing(folder)["claims"]
    assert reason in forge(folder, [*others, last | change]).reason
    assert bare(folder).returncode == 1


def test_a_page_that_says_more_is_rejected(made):
    folder = made("every size")
    page = (folder / "CLAIMS.md").read_text().replace("ldim <= 3", "ldim <= 2").encode()
    digests = listing(folder)["files"] | {"CLAIMS.md": hashlib.sha256(page).hexdigest()}
    (folder / "CLAIMS.md").write_bytes(page)
    (folder / "bundle.json").write_text(json.dumps(listing(folder) | {"files": digests}))
    assert "other claims" in verifier.check_bundle(folder).reason


@pytest.mark.parametrize("name", ["cubes", "smallest"])
def test_every_case_is_needed(made, name):
    folder = made(name)
    *others, last = listing(folder)["claims"]
    for case in last["cases"]:
        rest = [each for each in last["cases"] if each is not case]
        assert "no case covers" in forge(folder, [*others, last | {"cases": rest}]).reason
    fewer = [case | {"most": case["most"] - 1} for case in last["cases"]]
    assert "no case covers" in forge(folder, [*others, last | {"cases": fewer}]).reason


@pytest.mark.parametrize("name", ["every size", "lemmas"])
def test_a_cut_proof_or_a_missing_lemma_is_rejected(made, name):
    folder = made(name)
    claims = listing(folder)["claims"]
    file = claims[-1]["cases"][-1]["file"]
    proof = json.loads(gzip.decompress((folder / file).read_bytes()))
    steps, lemmas = proof["steps"], proof["lemmas"]
    assert lemmas
    for damaged in ({"steps": steps[:-1]}, {"steps": steps[len(steps) // 2 :]}, {"lemmas": []}):
        assert "proof" in forge(folder, claims, {file: json.dumps(proof | damaged).encode()}).reason
    if name == "lemmas":
        lemmas[0][3] = {"samples": []}
        assert "not shown" in forge(folder, claims, {file: json.dumps(proof).encode()}).reason


@pytest.mark.slow
@pytest.mark.parametrize("name", ["smallest", "extremal", "every size"])
def test_damage_anywhere_gives_a_verdict(made, name):
    folder, rng = made(name), random.Random(0)
    genuine, rejected = listing(folder)["claims"], 0
    for _ in range(60):
        claims = copy.deepcopy(genuine)
        mutate(claims, rng)
        rejected += not forge(folder, claims)
    assert rejected > 40


def test_a_resumed_search_has_all_its_proofs(tmp_path):
    for folder in ("first", "second"):
        verifier.refute(
            "ldim <= vc", jobs=1, checkpoint=tmp_path / "c", certificates=tmp_path / folder
        )
    assert len(verifier.check_bundle(tmp_path / "second").claims) == 4


def test_the_command_bundles_only_what_is_accepted_and_replaces_nothing(cli, matrix_file, tmp_path):
    file, certificate = matrix_file([[0, 0], [0, 1], [1, 1]]), tmp_path / "c.json.gz"
    cli("ldim", file, "--dual", "--certificate", certificate)
    other = matrix_file([[1]], "other.txt")
    assert cli("bundle", other, certificate, "-o", tmp_path / "b").code == 1
    assert not (tmp_path / "b").exists()
    for _ in range(2):
        assert (
            "of the dual of the 3 x 2" in cli("bundle", file, certificate, "-o", tmp_path / "b").out
        )
    assert bare(tmp_path / "b").returncode == 0
    (tmp_path / "check.py").write_text("mine")
    assert "would replace check.py" in cli("bundle", file, certificate, "-o", tmp_path).err
    assert cli("check", file).code == 2


@pytest.mark.parametrize("folder", sorted(FROZEN.glob("bundle-v*/*")), ids=lambda path: path.name)
def test_frozen_bundles_are_still_accepted(folder):
    assert verifier.check_bundle(folder).claims


def test_lean_is_optional(cli, matrix_file, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    file, certificate = matrix_file([[0], [1]]), tmp_path / "c.json"
    cli("ldim", file, "--certificate", certificate)
    missing = cli("check", file, certificate, "--with", "lean")
    assert (missing.code, missing.err.count("\n"), "install it" in missing.err) == (2, 1, True)
    assert cli("bundle", file, certificate, "-o", tmp_path / "b", "--lean").code == 0
    assert "LdimBetween matrix 1 1" in (tmp_path / "b/lean/Theorem.lean").read_text()


def test_a_bundle_keeps_other_files_and_clears_its_own(tmp_path):
    (tmp_path / "ldim.json").write_text("precious")
    loose = verifier.vc([[1]], prove=True).certificate
    (tmp_path / "vc.json").write_text(json.dumps(loose))
    verifier.bundle([[1]], loose, tmp_path / "b", lean=True)
    for folder in (tmp_path, tmp_path / "b"):
        verifier.refute("ldim <= vc", jobs=1, certificates=folder)
        assert len(verifier.check_bundle(folder).claims) == 4
    assert (tmp_path / "ldim.json").read_text() == "precious"
    assert json.loads((tmp_path / "vc.json").read_text()) == loose
    assert json.loads((tmp_path / "b/vc.json").read_text())["lower"] == 1
    left = {str(p.relative_to(tmp_path / "b")) for p in (tmp_path / "b").rglob("*") if p.is_file()}
    assert left == {*listing(tmp_path / "b")["files"], "bundle.json"}


def test_failed_work_spoils_no_earlier_bundle(made, tmp_path):
    folder = made("smallest")
    (tmp_path / "s.g6").write_text("Bw\n!!\n")
    with pytest.raises(verifier.InputError):
        verifier.refute("ldim <= vc", among=tmp_path / "s.g6", certificates=folder)
    assert verifier.check_bundle(folder)
    (tmp_path / "s.g6").write_text("Cq\n!!\n")
    result = verifier.refute("ldim <= vc", among=tmp_path / "s.g6", all=True, certificates=folder)
    assert (result.source, "not tried" in result.notes[0]) == ("Cq", True)


def test_a_bundle_says_what_it_leaves_out(tmp_path, monkeypatch):
    nothing = verifier.refute("ldim <= vc", among="powerset 2", certificates=tmp_path)
    assert "no bundle is written" in str(nothing)
    monkeypatch.setattr(sys.modules[verifier.extremal.__module__], "is_certified", lambda _: False)
    assert "leaves out" in str(verifier.extremal(1, jobs=1, certificates=tmp_path))
    assert "every size" in verifier.check_bundle(tmp_path).claims[-1].claim


def test_huge_numbers_are_rejected(made):
    folder = made("smallest")
    wide = json.loads((folder / "vc.json").read_text()) | {
        "upper": 2**63 - 1,
        "upper_evidence": {"kind": "size"},
    }
    forged = forge(folder, listing(folder)["claims"], {"vc.json": json.dumps(wide).encode()})
    assert "too wide" in forged.reason
    folder = made("every size")
    (entry,) = listing(folder)["claims"]
    for name in ("dual_ldim", "dual_vc"):
        case = entry["cases"][0] | {"depth": 2, "limits": {name: 35}}
        proof = json.dumps({"lemmas": [[name, [0]]], "steps": [[[], [0]]]}).encode()
        claim = entry | {"claim": f"{name} <= 35 -> ldim <= 1", "cases": [case]}
        assert "proof step" in forge(folder, [claim], {case["file"]: proof}).reason
