"""A quantity of an unknown class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any


@dataclass(frozen=True)
class Quantity:
    """`circuit(unknown, points as bits, k)` is true iff the quantity is k or more, for k >= 1.

    Required true, it makes the solver pick a witness; required false, it forbids all of them.
    A `hereditary` quantity never grows in a submatrix, and ignores repeated rows and columns.
    The argument for classes of every size is unsound for any other, so this has no default.
    """

    circuit: Callable[..., int]
    hereditary: bool
    values: Callable[[int], range] = lambda points: range(points + 1)
    takes_epsilon: bool = False  # in brackets after its name, and as a keyword of its circuit
    # If so, the circuit is false only below k, but may be true there too. The quantity must
    # grow with the concepts, so that each class that falls short rules out its subclasses.
    optimistic: bool = False
    on_orbits: Callable[..., int] | None = None  # a smaller circuit for a class with symmetry
    dual: "Quantity | None" = None  # the same of the transposed class

    def with_dual(self, circuit: Callable[..., int], **differences: Any) -> "Quantity":
        """Claims then know `dual_` before its name. Its circuit works on the same unknown class."""
        return replace(self, dual=Quantity(circuit, self.hereditary, **differences))


def logarithmic(points: int) -> range:
    return range(points.bit_length())


def subsets(bits: Sequence[int], size: int) -> list[int]:
    return [sum(chosen) for chosen in combinations(bits, min(size, len(bits) + 1))]
