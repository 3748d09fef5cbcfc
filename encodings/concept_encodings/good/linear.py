"""An ε-good set of size N or more exists; or one exists that splits given concepts.

Variables
  member[x]  point x is in the set
  allows[t]  the set's budget is t or more, for each t above the budget of size N
  says[h]    concept h holds most of the set

Rows
  The set has N points or more, and enough for the budget that it allows.
  The members inside h are within the budget unless h says 1; those outside, unless it says 0.
  To split a set B of concepts, ε·|B| or more of them say 1, and as many say 0.

The packing form fixes the budget instead, and maximises the size up to a given largest. Most
concepts then drop out or cannot say 1, and what is left is nearly a packing program. Its
solution is good only if it is large enough for that budget.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from concept_encodings.encoding import Encoded, Instance
from concept_encodings.good.budgets import (
    Ground,
    budget,
    decode_set,
    least_size,
    prefer_first_twins,
)
from concept_encodings.model import Model, times


def _limit_minorities(
    model: Model,
    ground: Ground,
    member: dict[int, int],
    traces: Iterable[tuple[int, ...]],
    can_be_majority: Callable[[int], bool],
    base: int,
    allows: list[int],
) -> dict[tuple[int, ...], int]:
    """The budget is `base` plus the true variables in `allows`. Returns `says`."""
    count = len(ground.points)
    says = model.group(traces)
    for trace, says_one in says.items():
        for opinion, minority_size in ((0, len(trace)), (1, count - len(trace))):
            if not can_be_majority(count - minority_size):
                model.row({says_one: 1}, "=", 1 - opinion)
            elif (excess := minority_size - base) > 0:
                minority = [member[x] for x in (ground.outside(trace) if opinion else trace)]
                terms = times(1, minority) | times(-1, allows)
                terms[says_one] = excess if opinion else -excess
                model.row(terms, "<=", base + opinion * excess)
    return says


def _good_set(
    model: Model, instance: Instance, size: int
) -> tuple[dict[int, int], dict[tuple[int, ...], int]]:
    ground = Ground.of(instance)
    member = model.group(ground.points)
    prefer_first_twins(model, instance, member)
    base = budget(ground.epsilon, size)
    allows = model.group(range(base + 1, budget(ground.epsilon, len(member)) + 1))
    terms, needed = times(1, member.values()), size
    for t, allowed in allows.items():
        terms[allowed] = needed - least_size(ground.epsilon, t)
        needed = least_size(ground.epsilon, t)
        if t - 1 in allows:
            model.clause(-allowed, allows[t - 1])
    model.row(terms, ">=", size)
    return member, _limit_minorities(
        model,
        ground,
        member,
        ground.traces,
        partial(ground.can_be_majority, size=size),
        base,
        list(allows.values()),
    )


def build(instance: Instance, size: int) -> Encoded:
    model = Model()
    member, _ = _good_set(model, instance, size)
    return Encoded(model, partial(decode_set, member), list(member.values()))


def build_splitter(instance: Instance, size: int) -> Encoded:
    model = Model()
    member, says = _good_set(model, instance, size)
    voters = instance.parameters["concepts"]
    votes = Counter(says[instance.rows[row]] for row in voters)
    dissent = math.ceil(Ground.of(instance).epsilon * len(voters))
    model.row(votes, ">=", dissent)
    model.row(votes, "<=", len(voters) - dissent)
    return Encoded(model, partial(decode_set, member))


def build_packing(instance: Instance, size: int) -> Encoded:
    model, ground = Model(), Ground.of(instance)
    fixed, largest = instance.parameters["budget"], instance.parameters["largest"]
    member = model.group(ground.points)
    model.maximise = list(member.values())
    model.row(times(1, member.values()), ">=", size)
    model.row(times(1, member.values()), "<=", largest)
    _limit_minorities(
        model, ground, member, _heavy(ground, fixed), lambda count: count >= size - fixed, fixed, []
    )
    return Encoded(model, partial(decode_set, member))


def _heavy(ground: Ground, fixed: int) -> list[tuple[int, ...]]:
    return [trace for trace in ground.traces if fixed < len(trace) < len(ground.points) - fixed]


def literals(instance: Instance, size: int) -> int:
    ground = Ground.of(instance)
    count, traces, allows = len(ground.points), ground.traces, len(ground.points) // 2
    if "largest" in instance.parameters:
        traces, allows = _heavy(ground, instance.parameters["budget"]), 0
    total = 5 * count + 1
    for trace in traces:
        for minority in (len(trace), count - len(trace)):
            total += 2 + (minority + allows if 2 * (count - minority) >= size else 0)
    return total
