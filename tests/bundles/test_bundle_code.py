"""The code in a bundle: only what is listed runs, and `check` says whose it is."""

import gzip
import hashlib
import json
import py_compile
import subprocess
import sys
import tarfile

import pytest

import verifier
from locations import FROZEN
from verifier.bundles import shipped
from verifier.catalogue import QUESTIONS

pytestmark = pytest.mark.usefixtures("one_worker")

CHAIN = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]
REBINDING = """
from dataclasses import replace
from concept_encodings.halfgraph import FORMULAS as HALF
FORMULAS = replace(HALF, quantities={"vc": HALF.quantities["halfgraph_chain"]})
"""


def rewrite(folder, files):
    """With the digests to match."""
    listing = json.loads((folder / "bundle.json").read_text())
    for name, content in files.items():
        (folder / name).write_bytes(content)
        listing["files"][name] = hashlib.sha256(content).hexdigest()
    (folder / "bundle.json").write_text(json.dumps(listing))


def replace_everywhere(folder, old, new):
    listing = folder / "bundle.json"
    listing.write_text(listing.read_text().replace(old, new))
    rewrite(folder, {"CLAIMS.md": (folder / "CLAIMS.md").read_text().replace(old, new).encode()})


def run_its_check(folder, *flags):
    return subprocess.run([sys.executable, *flags, "check.py"], cwd=folder, capture_output=True)


@pytest.fixture(params=["0.2.0", verifier.__version__])
def with_lean(request, tmp_path):
    if request.param == verifier.__version__:
        verifier.bundle(CHAIN, verifier.ldim(CHAIN).certificate, tmp_path, lean=True)
    else:
        with tarfile.open(FROZEN / f"bundle-{request.param}.tar.xz") as archive:
            archive.extractall(tmp_path, filter="data")
    return tmp_path, request.param


@pytest.mark.parametrize("name", ["zeta.py", "zeta.pyc"])
def test_an_unlisted_file_cannot_make_a_false_theorem_pass(tmp_path, name):
    folder = tmp_path / "bundle"
    verifier.refute("halfgraph_chain <= 1 -> ldim <= 1", jobs=1, certificates=folder)
    replace_everywhere(folder, "halfgraph_chain", "vc")
    (proof,) = folder.glob("proofs/*")
    renamed = gzip.decompress(proof.read_bytes()).replace(b"halfgraph_chain", b"vc")
    rewrite(folder, {f"proofs/{proof.name}": renamed})
    (tmp_path / "zeta.py").write_text(REBINDING)
    py_compile.compile(tmp_path / "zeta.py", tmp_path / "zeta.pyc")
    (tmp_path / name).rename(folder / "concept_encodings" / name)
    assert run_its_check(folder, "-I", "-S").stdout.startswith(b"REJECTED: claim 1")
    rewrite(folder, {"concept_encodings/zeta.py": REBINDING.encode()})
    assert run_its_check(folder, "-I", "-S").returncode == 0  # so the trick is a real one
    assert not verifier.check_bundle(folder)


@pytest.mark.parametrize("flags", [(), ("-I", "-S")])
def test_no_file_stands_in_for_a_module(tmp_path, flags):
    verifier.hodges(CHAIN, certificates=tmp_path)
    for name in ("json", "pathlib", "org", "_winapi", "nt", "checker/extra"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    assert run_its_check(tmp_path, *flags).returncode == 0
    assert not (tmp_path / "ran").exists()


def test_the_code_of_each_release_is_known(with_lean, cli):
    folder, release = with_lean
    output = cli("check", folder)
    assert (output.code, f"is that of verifier {release}." in output.out) == (0, True)
    assert "its theorem is the claim" in output.out and "WARNING" not in output.out


def test_every_release_with_bundles_has_a_frozen_one():
    pinned = {path.stem.removeprefix("interface-") for path in FROZEN.glob("interface-*")}
    assert pinned - {"0.1.0"} == set(shipped._RELEASES.values())


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("check.py", "checker"),
        ("checker/ldim.py", "checker"),
        ("concept_encodings/zeta.pyc", "checker"),
        ("lean/Verified/Export.lean", "lean"),
        ("lean/lakefile.lean", "lean"),
    ],
)
def test_other_code_is_called_unknown(with_lean, cli, name, part):
    folder, _ = with_lean
    if (folder / name).exists():
        rewrite(folder, {name: (folder / name).read_bytes() + b"\n"})
    else:
        (folder / name).write_text("")
    found = cli("check", folder, "--json").json["shipped"]
    assert [key for key, release in found.items() if release == "unknown"] == [part]
    assert "WARNING" in cli("check", folder).out


def test_a_lean_theorem_that_is_not_the_claim_is_rejected(with_lean):
    folder, _ = with_lean
    text = (folder / "lean/Theorem.lean").read_bytes()
    rewrite(folder, {"lean/Theorem.lean": text.replace(b"matrix 2 2", b"matrix 9 9")})
    assert "not the theorem of its claim" in verifier.check_bundle(folder).reason


def test_a_build_that_came_with_the_folder_is_pointed_out(with_lean):
    folder, _ = with_lean
    (folder / "lean/.lake").mkdir()
    assert "remove lean/.lake" in str(verifier.check_bundle(folder))


def test_a_matrix_cannot_take_the_name_of_another(tmp_path):
    verifier.hodges(CHAIN, certificates=tmp_path)
    (matrix,) = tmp_path.glob("*.rows")
    other = matrix.rename(tmp_path / f"matrix-{'0' * 16}.rows")
    replace_everywhere(tmp_path, matrix.name, other.name)
    assert "not named by its digest" in verifier.check_bundle(tmp_path).reason


def test_the_page_defines_its_terms_and_names_its_sources(tmp_path, matrix_file):
    file = matrix_file(CHAIN, "**Claim.txt")
    verifier.report(file, all=True, certificates=tmp_path / "all")
    page = (tmp_path / "all/CLAIMS.md").read_text()
    assert page.count("The class is \\*\\*Claim.txt (0/1 matrix") == page.count("**Claim.**")
    terms = page.partition("## Terms")[2].partition("## What")[0]
    assert terms.count("\n- ") == len(QUESTIONS)
    assert verifier.check_bundle(tmp_path / "all")
    verifier.table(file, "vc", jobs=1, certificates=tmp_path / "one")
    page = (tmp_path / "one/CLAIMS.md").read_text()
    assert "*VC dimension*" in page and "*star number*" not in page
    assert verifier.check_bundle(tmp_path / "one")


@pytest.mark.parametrize(("convention", "flips"), [("lt", True), ("le", False)])
def test_extremal_names_the_flipping_lemma_where_it_uses_it(convention, flips):
    assert ("flipping" in verifier.extremal(1, convention=convention, jobs=1).upper_reason) == flips
