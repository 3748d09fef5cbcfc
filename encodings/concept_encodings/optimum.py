"""From the formula for one size to a formula whose optimum is the value."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any

from concept_encodings.encoding import Encoded, Encoding, Instance
from concept_encodings.model import Model


@dataclass(frozen=True)
class Optimum:
    """`adapt` gives an encoding that has an objective, and is to be built at `size`.

    In its every model, the witness is as good as the count of true variables in the objective.
    """

    adapt: Callable[[Encoding], Encoding]
    size: Callable[[Instance], int]
    description: str


def counting(size: int, description: str) -> Optimum:
    """For an encoding that allows every witness at this size, and names what it counts."""
    return Optimum(lambda encoding: encoding, lambda _: size, description)


def built_in(size: Callable[[Instance], int], description: str) -> Optimum:
    """For an encoding whose `build` takes `optimum`, and then allows all sizes up to its own."""

    def adapt(encoding: Encoding) -> Encoding:
        return replace(encoding, build=partial(encoding.build, optimum=True))  # type: ignore[call-arg]

    return Optimum(adapt, size, description)


def switches(model: Model, count: int) -> list[int]:
    """New variables, of which the true ones come first."""
    on = [model.variable() for _ in range(count)]
    model.clauses += [[earlier, -later] for earlier, later in pairwise(on)]
    return on


def _copies(encoding: Encoding, instance: Instance, most: int) -> Encoded:
    """A copy that is off can have all its variables false. That meets each clause with a negative
    literal, and each row once its bound is multiplied by the switch."""
    least = encoding.build(instance, 0)
    model, copies = least.model, [(0, least.decode)]
    on = switches(model, most)
    for size, switch in enumerate(on, 1):
        copy, shift = encoding.build(instance, size), model.variables
        copies.append((shift, copy.decode))
        model.variables += copy.model.variables
        for clause in copy.model.clauses:
            unless_off = [] if any(x < 0 for x in clause) else [-switch]
            model.clause(*unless_off, *(x + shift if x > 0 else x - shift for x in clause))
        for row in copy.model.rows:
            terms = {x + shift: factor for x, factor in row.terms.items()}
            model.row(terms | {switch: -row.bound}, row.relation, 0)

    def decode(true: set[int]) -> dict[str, Any]:
        shift, decode_copy = copies[len(true.intersection(on))]
        return decode_copy({x - shift for x in true})

    return Encoded(model, decode, on)


def _with_copies(encoding: Encoding) -> Encoding:
    def literals(instance: Instance, most: int) -> int:
        return 2 * sum(encoding.literals(instance, size) + 1 for size in range(most + 1))

    return replace(encoding, build=partial(_copies, encoding), literals=literals)


def _most_halvings(instance: Instance) -> int:
    """A tree of depth d has a point with 2^(d-1) concepts or more on each side."""
    concepts = len(instance.concepts)
    return max((min(len(c), concepts - len(c)) for c in instance.columns), default=0).bit_length()


# For formulas that double with each size, so that all the smaller ones cost as much as the last.
DOUBLING = Optimum(
    _with_copies,
    _most_halvings,
    "There is a copy of this for each size, which binds only if on[size] is true.\n"
    "Each on[size] needs the one before, and the objective counts them.",
)
