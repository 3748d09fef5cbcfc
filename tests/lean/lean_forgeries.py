"""The contract's forged certificates, for each question that Lean covers."""

from contextlib import suppress

import pytest
from alone import accepts

import verifier
from contract.cases import CASES
from contract.forgeries import forgeries
from verifier.checking.reference import RejectedError
from verifier.checking.tables import table_of
from verifier.lean.certificates import read_stated

pytestmark = pytest.mark.usefixtures("one_worker", "ends")

COVERED = [
    case
    for case in CASES
    if case.name in ("ldim", "vc", "halfgraph", "good") and "errors" not in dict(case.settings)
]
each_case = pytest.mark.parametrize("case", COVERED, ids=str)


@each_case
def test_lean_gives_the_reference_verdict(case):
    seen = set()
    for matrix, forged, _ in forgeries(case, 900):
        in_lean, reference = (verifier.check(matrix, forged, checker=c) for c in ("lean", "python"))
        assert in_lean.accepted == reference.accepted, (matrix, forged)
        seen.add(in_lean.accepted)
    assert seen == {True, False}


@each_case
def test_lean_alone_accepts_no_false_bound(case):
    """For `vc` and `halfgraph` another checker goes first, and would hide a fault."""
    refused = 0
    for matrix, forged, value in forgeries(case, 900):
        if forged["lower"] <= value <= forged["upper"]:
            continue
        # What is not well formed does not get as far as Lean.
        with suppress(RejectedError, LookupError, TypeError, ValueError):
            request = read_stated(table_of(verifier.read(matrix)), forged).request()
            if all(type(number) is int and number >= 0 for number in request.backing):
                assert not accepts(request), (matrix, forged)
                refused += 1
    assert refused > 50
