"""Three ways to catch an unsound rule. Each raises AssertionError, or the checker's own crash."""

import copy
import random
from contextlib import suppress

from contract.forgeries import forgeries, neighbourhoods
from mutation import JUNK, mutate, places
from verifier.checker import Checker, RejectedError, Table, check_certificate
from verifier.engines.formulas import rebuild_clauses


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


def try_each_place(case):
    """Whatever stands in a place, there is a verdict, and a true one. A negative number is refused,
    as Python would count it from the end of a list, and as a factor it turns an inequality round."""
    genuine = [(matrix, each) for group in neighbourhoods(case) for matrix, each, _ in group]
    tried = set()
    for matrix, certificate in genuine:
        for part in ("witness", "lower_evidence", "upper_evidence"):
            forged = copy.deepcopy(certificate)
            spots = list(places(forged[part]))
            is_signed = any(type(at[key]) is int and at[key] < 0 for at, key in spots)
            for holder, key in spots:
                old = holder[key]
                if (shape := (part, repr(holder)[:12], key)) in tried:
                    continue
                tried.add(shape)
                for holder[key] in (*JUNK, 99):
                    if verdict := verdict_on(matrix, forged):
                        assert verdict.lower <= case.truth(matrix) <= verdict.upper, forged
                        assert is_signed or type(old) is not int or holder[key] != -1, forged
                holder[key] = old


ATTEMPTS = (try_each_place, try_to_improve_witnesses, try_forgeries)
