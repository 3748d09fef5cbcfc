"""Counting in clauses.

PySAT has such encodings too, but a stored proof needs the very same clauses in every
release, so they cannot come from a library that may change them.
"""

from collections.abc import Sequence
from functools import reduce

from concept_encodings.model import Model


def exactly_one(model: Model, literals: Sequence[int]) -> None:
    model.clause(*literals)
    at_most_one(model, literals)


def at_most_one(model: Model, literals: Sequence[int], unless: Sequence[int] = ()) -> list[int]:
    """A ladder. Returns its rungs: rung i is true if one of the first i + 1 literals is."""
    rungs: list[int] = []
    for literal in literals:
        rung = model.variable()
        model.clause(-literal, rung)
        if rungs:
            model.clause(-rungs[-1], rung)
            model.clause(-rungs[-1], -literal, *unless)
        rungs.append(rung)
    return rungs


def unary_sum(
    model: Model,
    literals: Sequence[int],
    cap: int,
    *,
    forced: bool,
    justified: bool,
    sequential: bool = False,
) -> list[int]:
    """Output i stands for "more than i of the literals are true", for i < cap.

    If `forced`, enough true literals make the output true. If `justified`, a true output needs
    enough true literals. Sums are added in a balanced tree (a totalizer), or one at a time.
    """

    def add(left: Sequence[int], right: Sequence[int]) -> list[int]:
        total = [model.variable() for _ in range(min(cap, len(left) + len(right)))]
        for i in range(len(left) + 1):
            for j in range(min(len(right), len(total) - i) + 1):
                if forced and i + j > 0:
                    reached = [-side[n - 1] for side, n in ((left, i), (right, j)) if n > 0]
                    model.clause(*reached, total[i + j - 1])
                if justified and i + j < len(total):
                    model.clause(*left[i : i + 1], *right[j : j + 1], -total[i + j])
        return total

    def balanced(part: Sequence[int]) -> list[int]:
        middle = len(part) // 2
        return add(balanced(part[:middle]), balanced(part[middle:])) if middle else list(part[:cap])

    if sequential:
        return reduce(
            add, (balanced([literal]) for literal in literals[1:]), balanced(literals[:1])
        )
    return balanced(literals)


def unary_sum_literals(count: int, cap: int) -> int:
    """An upper bound on the literals that `unary_sum` writes in one direction."""
    return 3 * count * (2 * min(cap, count) + 4)


def at_most(model: Model, variables: Sequence[int], count: int, *, linear: bool) -> None:
    if linear:
        model.row(dict.fromkeys(variables, 1), "<=", count)
    elif count < len(variables):
        model.clause(-unary_sum(model, variables, count + 1, forced=True, justified=False)[count])


def at_least(
    model: Model, literals: Sequence[int], count: int, *, sequential: bool = False
) -> None:
    if count > 0:
        total = unary_sum(
            model, literals, count, forced=False, justified=True, sequential=sequential
        )
        model.clause(*total[count - 1 :])  # empty if there are too few literals
