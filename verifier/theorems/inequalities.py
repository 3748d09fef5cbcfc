"""The proved bounds between the quantities, tested on values or on intervals.

docs/definitions.md has the proofs.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from typing import Literal

from verifier.checking.reference import Value
from verifier.engines.result import Result
from verifier.questions.good.heuristics import guarantee
from verifier.runtime.errors import EngineError
from verifier.runtime.plain import Json, plain

Interval = tuple[Value, Value]
_HUGE = 2**62  # no quantity comes near it, so larger limits need not be computed


def _power(exponent: int) -> int:
    return 1 << min(exponent, 63)


@dataclass(frozen=True)
class _Inequality:
    """left <= limit(right), where `limit` never falls."""

    left: str
    right: str
    formula: str
    limit: Callable[[int], int]

    @property
    def statement(self) -> str:
        return f"{self.left} <= {self.formula.format(self.right)}"


def _inequalities() -> list[_Inequality]:
    found = []
    for half in ("halfgraph", "halfgraph_le"):  # each is the same for the dual
        for tree in ("ldim", "dual_ldim"):
            found.append(_Inequality(half, tree, "2^({} + 1) - 1", lambda d: _power(d + 1) - 1))
            found.append(_Inequality(tree, half, "2^({} + 1) - 2", lambda k: _power(k + 1) - 2))
    chain = "halfgraph_chain"
    found += [
        _Inequality(chain, "ldim", "2^({} + 1) - 2", lambda d: _power(d + 1) - 2),
        _Inequality("ldim", chain, "2^({} + 1) - 2", lambda k: _power(k + 1) - 2),
        _Inequality(chain, "dual_ldim", "2^({} + 1) - 1", lambda d: _power(d + 1) - 1),
        _Inequality("dual_ldim", chain, "2^({} + 2) - 2", lambda k: _power(k + 2) - 2),
    ]
    for left, right in (("dual_ldim", "ldim"), ("ldim", "dual_ldim")):
        found.append(
            _Inequality(left, right, "2^(2^({} + 1)) - 2", lambda d: _power(_power(d + 1)) - 2)
        )
    for half in ("halfgraph", "halfgraph_le"):
        found.append(_Inequality(chain, half, "{}", lambda k: k))
        found.append(_Inequality(half, chain, "{} + 1", lambda k: k + 1))
    found += [
        _Inequality("vc", right, "{}", lambda n: n)
        for right in ("ldim", "halfgraph", "halfgraph_le", chain)
    ]
    return [*found, _Inequality("ldim", "concepts", "lg({})", lambda n: n.bit_length() - 1)]


# What the Hodges bounds relate, but for the number of concepts.
RELATED = list(dict.fromkeys(bound.left for bound in _inequalities()))
_FURTHER = [
    _Inequality(left, right, "{}", lambda n: n)
    for rising in (
        ("nctd", "rtd", "teaching", "star", "eluder"),
        ("vc", "star"),
        ("ldim", "eluder"),
        ("self_directed", "ldim", "membership", "eluder"),
        ("teaching", "membership"),
        ("randomized", "ldim"),
        ("nctd", "positive_nctd"),
        ("compression", "ldim"),
        ("compression", "unlabelled_compression"),
        ("vc", "unlabelled_compression"),
    )
    for left, right in pairwise(rising)
]
_FURTHER += [
    _Inequality("ldim", "randomized", "2 * {}", lambda value: floor(2 * value)),
    _Inequality("hollow_star", "star", "{} + 1", lambda n: n + 1),
]


@dataclass(frozen=True)
class BoundStatus:
    """`left` is the most that the left side can be, and `right` the least that the right can.

    `right` and `slack` are None where they exceed 2^62.
    """

    statement: str
    status: Literal["holds", "violated", "open"]
    left: int
    right: int | None
    exact: bool

    @property
    def slack(self) -> int | None:
        return None if self.right is None else self.right - self.left

    def to_json(self) -> Json:
        return {key: plain(value) for key, value in {**vars(self), "slack": self.slack}.items()}


def bounds_between(results: Mapping[str, Result], concepts: int) -> tuple[BoundStatus, ...]:
    known = {name: (result.lower, result.upper) for name, result in results.items()}
    return evaluate(known | {"concepts": (concepts, concepts)})


def evaluate(known: Mapping[str, Interval]) -> tuple[BoundStatus, ...]:
    """Every bound whose two quantities are known."""
    statuses = []
    for bound in _inequalities() + _FURTHER:
        if bound.left not in known or bound.right not in known:
            continue
        low, high = known[bound.left]
        least, most = map(bound.limit, known[bound.right])
        statuses.append(
            BoundStatus(
                bound.statement,
                _status((low, high), (least, most)),
                high,
                least if least < _HUGE else None,
                exact=low == high and least == most,
            )
        )
    return tuple(statuses)


def narrowed(
    known: Mapping[str, Interval],
) -> tuple[dict[str, Interval], dict[tuple[str, str], str]]:
    """The intervals that the bounds leave, and for each end that moved, the last bound to move it.

    A quantity that is not known may still link two that are.
    """
    bounds = [bound for bound in _inequalities() + _FURTHER if bound.right != "concepts"]
    bounds += [replace(b, left=_of_the_dual(b.left), right=_of_the_dual(b.right)) for b in bounds]
    intervals, reasons = defaultdict(lambda: (0, _HUGE), known), {}
    before: dict[str, Interval] = {}
    while before != intervals:
        before = dict(intervals)
        for bound in bounds:
            (low, high), (least, most) = intervals[bound.left], intervals[bound.right]
            if low > (room := bound.limit(most)):
                raise EngineError(f"the values of a row contradict {bound.statement}")
            if room < high:
                intervals[bound.left], reasons[bound.left, "upper"] = (low, room), bound.statement
            if bound.limit(least) < low:
                needed: Value = bisect_left(range(ceil(low) + 1), low, key=bound.limit)
                needed = Fraction(low, 2) if bound.right.endswith("randomized") else needed
                intervals[bound.right] = needed, most
                reasons[bound.right, "lower"] = bound.statement
    return intervals, reasons


def _of_the_dual(name: str) -> str:
    if name in ("halfgraph", "halfgraph_le"):
        return name
    return name.removeprefix("dual_") if name.startswith("dual_") else f"dual_{name}"


def good_set_bound(
    epsilon: Fraction, points: int, dual_ldim: Interval, good: Interval
) -> BoundStatus:
    most, least = (guarantee(epsilon, depth, points) for depth in dual_ldim)
    status = _status((least, most), good)
    return BoundStatus(
        f"({epsilon})^dual_ldim * points <= good",
        status,
        most,
        good[0],
        least == most and good[0] == good[1],
    )


def _status(left: Interval, right: Interval) -> Literal["holds", "violated", "open"]:
    return "holds" if left[1] <= right[0] else "violated" if left[0] > right[1] else "open"


def all_hold(bounds: tuple[BoundStatus, ...]) -> bool | None:
    """None if none is violated, but the intervals leave one open."""
    statuses = {bound.status for bound in bounds}
    return False if "violated" in statuses else None if "open" in statuses else True
