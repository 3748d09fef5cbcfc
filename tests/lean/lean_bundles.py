"""`check DIR --with lean`, and the theorems for every size."""

import copy
import gzip
import json

import pytest
from alone import accepts

import verifier
from concept_encodings.claims.every_size import TreeFormula
from locations import FROZEN
from verifier.checking.reference import Table
from verifier.checking.reference.folder import Folder
from verifier.checking.reference.hodges import derived_bound
from verifier.lean import statements
from verifier.lean.claims import requests_for

pytestmark = pytest.mark.usefixtures("one_worker")

STORED = FROZEN / "bundle-v1"


def last_request(path, claim=None):
    folder = Folder(path, Table)
    return requests_for(folder, claim or folder.claims[-1])[-1]


def proved(claim, path):
    assert verifier.refute(claim, jobs=1, certificates=path).status == "holds"
    return path


@pytest.fixture(scope="module")
def chain_of_one(tmp_path_factory):
    return proved("halfgraph_chain <= 1 -> ldim <= 1", tmp_path_factory.mktemp("bundle"))


@pytest.mark.parametrize(
    "claim",
    [
        "halfgraph_chain <= 2 -> ldim <= 3",
        "halfgraph < 3 → ldim<3",
        "halfgraph_le <= 3 and halfgraph_le <= 2 -> ldim <= 2",
        "vc <= 0 -> ldim <= 0",
        "vc <= 1 and halfgraph_chain <= 2 -> ldim <= 2",
    ],
)
def test_a_claim_for_every_size_trusts_no_encoding(cli, claim, tmp_path):
    output = cli("check", proved(claim, tmp_path), "--with", "lean", "--json")
    assert (output.code, output.json["accepted"]) == (0, True)
    (only,) = output.json["claims"]
    assert (only["checker"], only["assurance"]) == ("lean", "checked")


@pytest.mark.parametrize("convention", statements.CONVENTIONS)
def test_an_extremal_bundle_is_accepted(convention, tmp_path):
    verifier.extremal(2, convention=convention, jobs=1, certificates=tmp_path)
    result = verifier.check_bundle(tmp_path, checker="lean")
    assert result
    assert {each.checker for each in result.claims} == {"lean"}


@pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda path: path.name)
def test_frozen_bundles_are_accepted_as_far_as_they_are_covered(cli, folder):
    output = cli("check", folder, "--with", "lean", "--json")
    claims = json.loads((folder / "bundle.json").read_text())["claims"]
    covered = [
        each["kind"] in ("value", "extremal") for each in claims
    ]  # `every-size` is of a dual
    assert [each["checker"] == "lean" for each in output.json["claims"]] == covered
    assert (output.code, output.json["accepted"]) == ((0, True) if all(covered) else (3, False))


def test_a_refutation_proves_no_false_statement(chain_of_one):
    request, chain = last_request(chain_of_one), statements.halfgraph("chain")
    assert accepts(request)
    for false in (
        statements.every_size([(chain, 2)], 1),
        statements.every_size([(chain, 1)], 0),
        statements.every_size([(statements.VC, 1)], 1),
        statements.every_size([(statements.halfgraph("lt"), 2)], 1),
        statements.every_size([], 1),
    ):
        assert not accepts(request._replace(statement=false)), false.text


def test_lean_follows_the_steps_itself(chain_of_one, monkeypatch):
    folder = Folder(chain_of_one, Table)
    (claim,) = folder.claims
    genuine = json.loads(gzip.decompress(folder.content(claim["cases"][0]["file"])))
    hintless = copy.deepcopy(genuine)
    hintless["steps"][-1][1].pop()
    for proof, holds in (
        (genuine, True),
        (hintless, False),
        (genuine | {"lemmas": []}, False),
        (genuine | {"steps": genuine["steps"][:-1]}, False),
    ):
        monkeypatch.setattr(folder, "json", lambda _, proof=proof: proof)
        assert accepts(*requests_for(folder, claim)) == holds


def test_an_unsound_encoding_is_found_out(tmp_path, monkeypatch):
    """The encoding imposes a tighter limit than the claim has, and so refutes too much."""
    folder = Folder(proved("halfgraph_chain <= 1 -> ldim <= 1", tmp_path), Table)
    (claim,) = copy.deepcopy(folder.claims)
    claim["claim"] = "halfgraph_chain <= 2 -> ldim <= 1"
    claim["cases"][0]["limits"] = {"halfgraph_chain": 2}
    impose = TreeFormula.limit

    def too_tight(formula, name, points):
        formula._limits[name] = 1
        impose(formula, name, points)

    monkeypatch.setattr(TreeFormula, "limit", too_tight)
    assert not accepts(*requests_for(folder, claim))


def test_lean_derives_just_the_bounds_of_the_lemmas(chain_of_one):
    _, *evidence = last_request(chain_of_one).backing
    request = last_request(chain_of_one)._replace(backing=[2, 2, 1, 1, *evidence])
    for convention in statements.CONVENTIONS:
        for size in range(5):
            bound = derived_bound(convention, size, "chain", 1, 1)
            limits = [(statements.halfgraph(convention), size)]
            for ldim in [0, 30] if bound is None else [bound - 1, bound]:
                statement = statements.every_size(limits, ldim)
                assert accepts(request._replace(statement=statement)) == (ldim == bound)
