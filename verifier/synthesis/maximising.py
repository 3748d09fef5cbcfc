"""The largest value of a quantity among the classes of one size that meet a condition.

It asks for counterexamples to `condition -> quantity <= t`. One raises the lower bound, and where
there is none, t is an upper bound.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from concept_encodings.claims import ClaimError
from concept_encodings.claims.boxes import boxes
from concept_encodings.claims.names import has_circuit
from concept_encodings.claims.terms import Claim
from verifier.bundles.writing import Bundle, bundle_if_asked, proves
from verifier.checking.assurance import MEANINGS, Assurance, Level, weakest
from verifier.checking.reference import Value
from verifier.engines.result import Result
from verifier.model.concept_class import from_dense
from verifier.render.text import Shown
from verifier.runtime.arguments import require_integer
from verifier.runtime.clock import begin_delivery, time_limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike
from verifier.runtime.plain import Json
from verifier.runtime.words import interval, plural, printable
from verifier.synthesis.claims import direct, evaluate, parse_claim, parse_number
from verifier.synthesis.kinds import Graphs, Matrices
from verifier.synthesis.one_size import OneSizeSearch, Space
from verifier.synthesis.session import (
    Session,
    add_counterexample,
    class_lines,
    remeasure,
    size_phrase,
)
from verifier.theorems.small_classes import Matrix

_LARGEST_VALUE = 1 << 60


@dataclass(frozen=True, kw_only=True)
class MaximiseResult(Shown):
    """`lower` is the value of the `example`. Both are None if no class was found, and `upper` is
    None too if there is none."""

    quantity: str
    where: str | None
    points: int
    group: str | None
    value: int | None
    lower: int | None
    upper: int | None
    assurance: Assurance
    example: Matrix | None
    values: dict[str, Value]
    stopped: str | None
    seconds: float
    measurements: dict[str, Result] = field(repr=False)
    graph6: str | None = None
    notes: tuple[str, ...] = ()
    _space: Space = field(repr=False, compare=False)

    def _lines(self) -> Iterator[str]:
        kind, basis = self._space.kind, MEANINGS[self.assurance.upper]
        where = f", where {self.where}" if self.where else ""
        among = f"{plural(kind.words[0])} {self._space.phrase}{where}"
        if self.upper is None:
            yield f"There are no {among} ({basis})."
        elif self.lower is None or self.example is None:
            yield f"None was found of the {among}."
            yield f"  {self.quantity} is at most {self.upper}: {basis}"
        else:
            yield f"Largest value of {self.quantity}: {interval(self.lower, self.upper)}"
            yield f"  among {among}"
            example = f"the {kind.words[0]} below, with {size_phrase(self.example, kind)}"
            yield f"  at least {self.lower}: {example} ({MEANINGS[self.assurance.lower]})"
            yield f"  at most {self.upper}: {basis}"
        yield from (f"  note: {printable(note)}" for note in self.notes)
        yield from [f"graph6: {self.graph6}"] * bool(self.graph6)
        yield from class_lines(self.example, self.measurements) if self.example else ()


class _Climb:
    def __init__(self, quantity: Claim, where: str | None, ask: Callable[[Claim], OneSizeSearch]):
        self._quantity, self._where, self._ask = quantity, where, ask
        self._searches: dict[int | None, OneSizeSearch] = {}
        self.example: Matrix | None = None
        self.lower = 0
        self.upper: int | None = None  # the least for which the claim holds
        self.bound: OneSizeSearch | None = None  # the search that shows it

    def claim(self, most: int | None, given: str = "") -> Claim:
        """With no bound, it says that no class meets the condition."""
        premise = " and ".join(filter(None, (given, self._where and f"({self._where})")))
        conclusion = "0 = 1" if most is None else f"{self._quantity.text} <= {most}"
        return parse_claim(f"{premise} -> {conclusion}" if premise else conclusion)

    def by_ranges(self, space: Space) -> int:
        """The bound that the ranges of the quantities give, with no search."""
        low, high = -_LARGEST_VALUE, _LARGEST_VALUE
        try:
            while low < high:
                claim = parse_claim(f"{self._quantity.text} <= {(middle := (low + high) // 2)}")
                is_open = boxes(claim.term, space.kind.name, space.points)
                low, high = (middle + 1, high) if is_open else (low, middle)
        except ClaimError as error:
            raise InputError(str(error)) from None
        if high == _LARGEST_VALUE:
            raise InputError(f"{self._quantity.text} may be undefined, or beyond 2^60")
        return high

    def run(self, ceiling: int) -> None:
        """The next value up gets a round. When that settles nothing, so does one higher up."""
        self.upper = ceiling
        while self.example is None and self.upper is not None:
            self._round(None)
        reach = 0
        while self.upper is not None and self.lower < self.upper:
            if self._round(min(self.lower + reach, self.upper - 1)):
                reach = 2 * reach + 1 if reach < self.upper - self.lower else 0
            elif reach:
                reach = 0
            else:
                while (middle := (self.lower + self.upper) // 2) > self.lower and self._round(
                    middle
                ):
                    pass
        if self.bound is None:
            self._round(ceiling)

    def _round(self, most: int | None) -> bool:
        """Whether it moved a bound."""
        if most not in self._searches:
            self._searches[most] = self._ask(self.claim(most))
        (search := self._searches[most]).run_a_round()
        if search.found:
            remeasure(search.claim, from_dense(search.found))  # in case the claim is undefined
            self.example, self.lower = search.found, evaluate(self._quantity, search.found)
        elif search.holds:
            self.upper, self.bound = most, search
        return bool(search.found or search.holds)


@time_limited
def maximise(
    quantity: str,
    where: str | None = None,
    *,
    points: int,
    graphs: bool = False,
    closed: bool = False,
    group: str | None = None,
    time_limit: float | None = 60,
    prove: bool | None = None,
    seed: int = 0,
    certificates: PathLike | None = None,
    checkpoint: PathLike | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> MaximiseResult:
    """The largest value of a quantity among the classes on so many points where a claim is true."""
    start, number = time.perf_counter(), parse_number(quantity)
    where = None if where is None else parse_claim(where).text
    if lacking := [name for name in number.names if not has_circuit(name)]:
        raise InputError(f"no formula expresses {lacking[0]}, so it can stand only in --where")
    if closed and not graphs:
        raise InputError("--closed needs --graphs")
    space = Space.of(Graphs(closed) if graphs else Matrices(), points, group)
    prove, seed = proves(certificates, prove), require_integer("the seed", seed, 0)
    with bundle_if_asked(certificates, (checkpoint,)) as bundle:
        with Session(checkpoint, jobs, cluster, progress) as session:
            how = (session.rounds, bool(prove), bundle is not None, seed)
            climb = _Climb(number, where, lambda claim: OneSizeSearch(claim, space, *how))
            ceiling = climb.by_ranges(space)
            session.run(lambda: climb.run(ceiling))
            if prove is None and climb.bound is not None:
                session.confirm(climb.bound)
            begin_delivery()
        example = climb.example
        beaten = climb.claim(climb.lower - 1, f"points = {space.points}")
        values, measurements = remeasure(beaten, from_dense(example)) if example else ({}, {})
        if bundle is not None:
            with session.stop.catching_failed_writes():
                _write(bundle, climb, beaten, space, measurements)
    levels: list[Level] = [v for r in measurements.values() for v in vars(r.assurance).values()]
    levels += [known[1]] if example and (known := direct("points", from_dense(example))) else []
    lower = climb.lower if example else None
    shown, graph6 = space.kind.shown(example)
    result = MaximiseResult(
        quantity=number.text,
        where=where,
        points=space.points,
        group=space.generators,
        value=lower if lower == climb.upper else None,
        lower=lower,
        upper=climb.upper,
        assurance=Assurance(
            weakest(*levels),
            climb.bound.assurance if climb.bound else weakest(),
        ),
        example=shown,
        values=values,
        stopped=None if lower == climb.upper and climb.bound else session.stop.reason,
        seconds=time.perf_counter() - start,
        measurements=measurements,
        graph6=graph6,
        notes=(
            *space.kind.notes(example),
            *(climb.bound.notes if climb.bound else ()),
            *session.notes,
            *(bundle.notes if bundle else ()),
        ),
        _space=space,
    )
    return session.stop.delivered(result)


def _write(
    bundle: Bundle, climb: _Climb, beaten: Claim, space: Space, measurements: dict[str, Result]
) -> None:
    if climb.example is not None:
        about: Json = {"claim": beaten.text, "among": space.kind.name}
        data = from_dense(climb.example)
        add_counterexample(bundle, about, data, measurements, "the example that the search found")
    if climb.bound is not None:
        climb.bound.add_theorem(bundle)
    bundle.finish()
