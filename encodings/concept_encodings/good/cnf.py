"""An ε-good set of size N or more exists; or one exists that splits given concepts.

Variables
  member[x]  point x is in the set
  allows[t]  the set's budget is t or more, for each t above the budget of size N
  says[h]    concept h holds most of the set
  and unary counters for the size and for each possible minority

Clauses
  The set has N points or more, and if it allows t, enough points for that budget.
  The minority of h is the members outside h if it says 1, and those inside h if not.
  A minority of t or more, above the budget of size N, needs allows[t].
  A side too small to be the majority is not it; a side within the least budget needs no counter.
  To split a set B of concepts, ε·|B| or more of them say 1, and as many say 0.
"""

import math
from functools import partial

from concept_encodings.cardinality import at_least, unary_sum, unary_sum_literals
from concept_encodings.encoding import Encoded, Instance
from concept_encodings.good.budgets import (
    Ground,
    budget,
    decode_set,
    least_size,
    prefer_first_twins,
)
from concept_encodings.model import Model


def _good_set(
    model: Model, instance: Instance, size: int, sequential: bool = False
) -> tuple[dict[int, int], dict[tuple[int, ...], int]]:
    ground = Ground.of(instance)
    count = len(ground.points)
    member = model.group(ground.points)
    prefer_first_twins(model, instance, member)
    least, most = budget(ground.epsilon, size), budget(ground.epsilon, count)
    allows = model.group(range(least + 1, most + 1))
    more_than = unary_sum(
        model, list(member.values()), count, forced=False, justified=True, sequential=sequential
    )
    model.clause(*more_than[size - 1 : size])
    for t, allowed in allows.items():
        model.clause(-allowed, more_than[least_size(ground.epsilon, t) - 1])
        if t - 1 in allows:
            model.clause(-allowed, allows[t - 1])

    says = model.group(ground.traces)
    for trace, says_one in says.items():
        for opinion, minority_size in ((-says_one, len(trace)), (says_one, count - len(trace))):
            if not ground.can_be_majority(count - minority_size, size):
                model.clause(-opinion)
            elif minority_size > least:
                minority = [member[x] for x in (ground.outside(trace) if opinion > 0 else trace)]
                counter = unary_sum(
                    model, minority, most + 1, forced=True, justified=False, sequential=sequential
                )
                for t, reached in enumerate(counter[least:], least + 1):
                    model.clause(-opinion, -reached, *([allows[t]] if t in allows else []))
    return member, says


def build(instance: Instance, size: int, *, sequential: bool = False) -> Encoded:
    model = Model()
    member, _ = _good_set(model, instance, size, sequential)
    return Encoded(model, partial(decode_set, member), list(member.values()))


def build_splitter(instance: Instance, size: int) -> Encoded:
    model = Model()
    member, says = _good_set(model, instance, size)
    opinions = [says[instance.rows[row]] for row in instance.parameters["concepts"]]
    dissent = math.ceil(Ground.of(instance).epsilon * len(opinions))
    at_least(model, opinions, dissent)
    at_least(model, [-opinion for opinion in opinions], dissent)
    return Encoded(model, partial(decode_set, member))


def literals(instance: Instance, size: int) -> int:
    ground = Ground.of(instance)
    count, voters = len(ground.points), len(instance.parameters.get("concepts", ()))
    least, most = budget(ground.epsilon, size), budget(ground.epsilon, count)
    total = (
        unary_sum_literals(count, count) + 6 * count + 2 * unary_sum_literals(voters, voters) + 1
    )
    for trace in ground.traces:
        for minority in (len(trace), count - len(trace)):
            counted = minority > least and ground.can_be_majority(count - minority, size)
            total += unary_sum_literals(minority, most + 1) + 3 * minority if counted else 1
    return total
