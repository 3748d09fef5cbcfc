"""Ways to catch an unsound rule. Each raises AssertionError, or the checker's own crash."""

import copy
import random
import re
from collections import Counter
from contextlib import suppress

import oracle
import verifier
from contract.cases import frozen
from contract.forgeries import forgeries, neighbourhoods
from mutation import JUNK, mutate, places
from verifier.checking.reference import Checker, RejectedError, Table, check_certificate, rules_of
from verifier.engines.formulas import rebuild_clauses
from verifier.questions import pose


def table_of(matrix):
    return Table([tuple(x for x, bit in enumerate(row) if bit) for row in matrix], len(matrix[0]))


def verdict_on(matrix, certificate):
    with suppress(RejectedError):
        return check_certificate(table_of(matrix), certificate, rebuild_clauses)
    return None


def try_forgeries(case):
    for matrix, forged, value in forgeries(case, 4000):
        if verdict := verdict_on(matrix, forged):
            assert verdict.lower <= value <= verdict.upper, (matrix, forged)


def try_to_improve_witnesses(case):
    """A walk among the witnesses that pass, which keeps the best."""
    rng = random.Random(2)
    for group in neighbourhoods(case):
        for matrix, own, _ in group:
            checker = Checker(table_of(matrix), case.name, own["parameters"], rebuild_clauses)
            sign, pool = -1 if checker.rules.minimises else 1, [c["witness"] for _, c, _ in group]
            for _ in range(150):
                witness = copy.deepcopy(rng.choice(pool))
                for _ in range(rng.randrange(3)):
                    mutate(witness, rng)
                with suppress(RejectedError):
                    size, level = checker.measure(witness)
                    assert not level or sign * size <= sign * case.truth(matrix), (matrix, witness)
                    pool.append(witness)


def try_two_edits(case):
    """Claim one step too much, and mend the evidence in any two places near its root."""
    stored = [(matrix, each) for group in neighbourhoods(case) for matrix, each, _ in group]
    side, step = ("lower", 1) if rules_of(case.name).minimises else ("upper", -1)
    part, tried = f"{side}_evidence", Counter()
    for matrix, genuine in sorted(stored, key=lambda pair: len(str(pair[1][part]))):
        tried[shape := re.sub(r"[\d, ]", "", str(genuine[part]))[:50]] += 1
        if tried[shape] <= 2 and genuine[part]["kind"] != "clausal":
            wrong = type(genuine[side])(case.truth(matrix) + step)
            forged = copy.deepcopy(genuine) | {side: wrong}
            checker = Checker(table_of(matrix), case.name, forged["parameters"], rebuild_clauses)
            for _ in _edits(forged[part], 3):
                for _ in _edits(forged[part], 3):
                    with suppress(RejectedError):
                        bound = checker.rules.read_bound(wrong, "the bound")
                        assert not checker.check_refutation(bound, forged[part]), (matrix, forged)


def _edits(value, depth):
    """It pauses while each edit is in place."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in [key for key in keys if key != "kind"][-4:] if depth else ():
        old = value[key]
        for value[key] in (old - 1, old + 1) if type(old) is int else ([], None):
            yield
        value[key] = old
        yield from _edits(old, depth - 1)


def try_other_parameters(case):
    """What is accepted with other parameters can be asked with them, and is true with them."""
    for matrix, genuine, weakest in (group[0] for group in neighbourhoods(case)):
        for forged in map(copy.deepcopy, (genuine, weakest)):
            for holder, key in list(places(forged["parameters"])):
                old = holder[key]
                for holder[key] in (*JUNK, "0/1", "1/5", "3/4", "1/0", "le", [0], [0, 99]):
                    if verdict := verdict_on(matrix, forged):
                        asked = pose(case.name, verifier.read(matrix), **verdict.parameters)
                        truth = getattr(oracle, case.name)(matrix, **asked.parameters)
                        assert verdict.lower <= truth <= verdict.upper, (matrix, forged)
                holder[key] = old


def try_a_forbidden_point(case):
    """Where a parameter lists the points that may be used, evidence names no other. It is named by
    a further branch, at the last leaf of a tree in preorder."""
    for key in (key for key, value in case.settings if value == "some"):
        for matrix, forged in frozen(case.name):
            wider, allowed = [[*row, 0] for row in matrix], list(range(len(matrix[0])))
            forged["matrix"], forged["parameters"][key] = table_of(wider).fingerprint(), allowed
            for nodes, place in list(places(forged["upper_evidence"])):
                if type(branch := nodes[place]) is dict and "points" in branch:
                    nodes[-1:] = [branch | {"points": [len(allowed)]}, nodes[-1], nodes[-1]]
                    assert not verdict_on(wider, forged)


def try_each_place(case):
    """Whatever stands in a place, there is a verdict. A negative number is refused: Python counts
    it from the end of a list, and as a factor it turns an inequality round."""
    stored = [(matrix, each) for group in neighbourhoods(case) for matrix, each, _ in group]
    tried = set()
    for matrix, certificate in [*stored, *frozen(case.name)]:
        for part in ("witness", "lower_evidence", "upper_evidence"):
            forged = copy.deepcopy(certificate)
            spots = list(places(forged[part]))
            is_signed = any(type(at[key]) is int and at[key] < 0 for at, key in spots)
            for holder, key in spots if "clausal" not in str(forged) else ():
                old, shape = holder[key], (part, re.sub(r"\d+", "", str(holder))[:12], str(key)[:9])
                for holder[key] in (*JUNK, 99) if shape not in tried else ():
                    if verdict_on(matrix, forged):
                        assert is_signed or type(old) is not int or holder[key] != -1, forged
                holder[key] = old
                tried.add(shape)


ATTEMPTS = (
    try_each_place,
    try_other_parameters,
    try_a_forbidden_point,
    try_two_edits,
    try_to_improve_witnesses,
    try_forgeries,
)
