"""Whatever a checker accepts is true, by brute force."""

import copy
import random
from fractions import Fraction

import pytest

import verifier
from contract.cases import CASES, each_case
from contract.forgeries import forgeries, neighbourhoods
from contract.soundness import ATTEMPTS
from mutation import mutate

pytestmark = pytest.mark.usefixtures("one_worker")


@pytest.mark.parametrize("attempt", ATTEMPTS)
@each_case
def test_the_reference_checker_accepts_nothing_false(case, attempt, ends):
    attempt(case)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("case", "engine"),
    [(c, e) for c in CASES for e in ("auto", "sat") if e in ("auto", *c.kind.engines)],
    ids=str,
)
def test_both_checkers_agree_on_forgeries(case, engine, ends):
    false_claims = 0
    for matrix, forged, value in forgeries(case, 900, engine):
        native, reference = (
            verifier.check(matrix, forged, checker=c) for c in ("native", "python")
        )
        assert bool(native) == bool(reference), (matrix, forged)
        assert not native or native.lower <= value <= native.upper, (matrix, forged)
        false_claims += not Fraction(forged["lower"]) <= value <= Fraction(forged["upper"])
    assert false_claims > 400


@pytest.mark.parametrize("engine", ["auto", "sat"])
@each_case
def test_damage_anywhere_gives_a_verdict(case, engine, ends):
    engine = engine if engine in case.kind.engines else "auto"
    rng, rejected = random.Random(1), 0
    matrix, genuine, _ = neighbourhoods(case, engine)[1][0]
    for key in [*genuine] * 15:
        part = {key: copy.deepcopy(genuine[key])}
        mutate(part, rng)
        rejected += not verifier.check(
            matrix, {k: genuine[k] for k in genuine.keys() - {key}} | part
        )
    assert rejected > 100
