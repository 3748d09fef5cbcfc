"""The Hodges bounds and the engines' agreement, tested on many small classes."""

import random
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial

from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.result import Result
from verifier.model.concept_class import ConceptClass, from_dense
from verifier.questions import pose
from verifier.render.text import table_lines
from verifier.runtime.arguments import require_integer
from verifier.runtime.clock import NEVER, Deadline, time_limited
from verifier.runtime.errors import EngineError, InputError, OutOfTimeError, Stop
from verifier.runtime.files import PathLike, require_writable, write_atomically
from verifier.runtime.jobs.isolation import Job
from verifier.runtime.jobs.opening import open_runner
from verifier.runtime.jobs.runner import Runner
from verifier.runtime.plain import Json
from verifier.theorems import small_classes
from verifier.theorems.hodges import convert_witnesses
from verifier.theorems.inequalities import RELATED, BoundStatus, bounds_between
from verifier.theorems.small_classes import Matrix

_Finding = tuple[tuple[BoundStatus, ...], str | None]

_CLASSES_PER_JOB = 100
_MAX_EXHAUSTIVE_POINTS = 4


@dataclass(frozen=True)
class Extreme:
    """The class that comes closest to a bound, and of those the one with the largest values."""

    statement: str
    left: int
    right: int
    matrix: Matrix


@dataclass(frozen=True)
class SweepResult:
    classes: int
    engines: tuple[str, ...]
    extremes: tuple[Extreme, ...]
    failure: str | None
    counterexample: Matrix | None
    stopped: str | None
    seconds: float

    @property
    def holds(self) -> bool | None:
        return False if self.failure else None if self.stopped else True

    def to_json(self) -> Json:
        return {"holds": self.holds, **asdict(self)}


def sweep_lines(result: SweepResult, saved: str) -> Iterator[str]:
    rows = [("bound", "closest", "class")] + [
        (e.statement, f"{e.left} <= {e.right}", small_classes.as_strings(e.matrix))
        for e in result.extremes
    ]
    yield from table_lines(rows)
    engines = ", ".join(result.engines)
    yield f"\n{result.classes:,} classes passed under {engines} in {result.seconds:.1f} s."
    if result.failure:
        yield f"FAILED: {result.failure}. This is a bug in verifier; the class is in {saved}."
    else:
        yield "The sweep was cut short." if result.stopped else "No violation and no disagreement."


@time_limited
def sweep(
    max_points: int = 4,
    *,
    random_classes: int | None = None,
    max_concepts: int = 16,
    engines: Sequence[str] = ("search", "sat", "ilp"),
    seed: int = 0,
    save: PathLike | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[int], None] | None = None,
) -> SweepResult:
    """Test every class on up to `max_points` points, or that many `random_classes`.

    It stops at the first failure, which it shrinks and writes to `save`.
    """
    start, deadline = time.perf_counter(), Deadline.after(time_limit)
    if not engines:
        raise InputError("a sweep needs an engine")
    if save is not None:
        require_writable(save)
    matrices = _classes(max_points, random_classes, max_concepts, seed)
    examine = partial(_examine, engines=engines, deadline=deadline)
    extremes: dict[str, Extreme] = {}
    count, failure, counterexample, stop = 0, None, None, Stop()
    with (
        stop.catching(),
        open_runner(jobs, None) as runner,
        closing(_examine_all(list(matrices), engines, runner, deadline)) as findings,
    ):
        for matrix, (bounds, failure) in findings:
            if failure:
                counterexample = matrix  # kept as it is if shrinking is cut short
                smallest = small_classes.shrink(matrix, lambda m: bool(examine(m)[1]))
                counterexample, failure = smallest, examine(smallest)[1] or failure
                break
            count += 1
            _keep_extremes(extremes, bounds, matrix)
            if progress is not None:
                progress(count)
    if counterexample is not None and save is not None:
        write_atomically(save, f"# {failure}\n{small_classes.as_text(counterexample)}")
    seconds = time.perf_counter() - start
    return SweepResult(
        count,
        tuple(engines),
        tuple(extremes.values()),
        failure,
        counterexample,
        stop.reason,
        seconds,
    )


def _classes(max_points: int, count: int | None, max_concepts: int, seed: int) -> Iterable[Matrix]:
    require_integer("the number of points", max_points, 1, 1000)
    require_integer("the number of concepts", max_concepts, 1, 100_000)
    if count is not None:
        rng = random.Random(require_integer("the seed", seed, 0))
        draws = range(require_integer("the number of random classes", count, 1, 10**6))
        return (small_classes.random_class(rng, max_concepts, max_points) for _ in draws)
    if max_points > _MAX_EXHAUSTIVE_POINTS:
        raise InputError(
            f"there are too many classes on {max_points} points; sample them with --random"
        )
    every = (m for points in range(1, max_points + 1) for m in small_classes.all_classes(points))
    return (matrix for matrix in every if len(matrix) <= max_concepts)


def _examine_all(
    matrices: list[Matrix], engines: Sequence[str], runner: Runner, deadline: Deadline
) -> Generator[tuple[Matrix, _Finding], None, None]:
    """The first batch runs here, so a short sweep or an early failure starts no jobs."""
    yield from ((m, _examine(m, engines, deadline)) for m in matrices[:_CLASSES_PER_JOB])
    starts = range(_CLASSES_PER_JOB, len(matrices), _CLASSES_PER_JOB)
    jobs = [
        Job(str(i), partial(_examine_batch, matrices[i : i + _CLASSES_PER_JOB], engines))
        for i in starts
    ]
    with closing(runner.run(jobs, deadline.tick)) as reports:
        for report in reports:
            if report.ending != "finished":
                raise EngineError(report.value)
            yield from report.value


def _examine_batch(matrices: list[Matrix], engines: Sequence[str]) -> list[tuple[Matrix, _Finding]]:
    return [(matrix, _examine(matrix, engines, NEVER)) for matrix in matrices]


def _examine(matrix: Matrix, engines: Sequence[str], deadline: Deadline) -> _Finding:
    """The bounds on this class, and what went wrong, if anything did."""
    data = from_dense(matrix)
    try:
        results = {name: _agreed(name, data, engines, deadline) for name in RELATED}
        for name, result in results.items():
            if name.startswith("halfgraph"):
                convert_witnesses(data, results["ldim"], result)
    except EngineError as error:
        return (), str(error)
    bounds = bounds_between(results, data.concepts)
    return bounds, next((f"{b.statement} is violated" for b in bounds if b.status != "holds"), None)


def _agreed(name: str, data: ConceptClass, engines: Sequence[str], deadline: Deadline) -> Result:
    def ask(engine: str, at_least: int | None = None) -> Result:
        options = Options(engine=engine, prove=False, threads=1)
        result = answer(pose(name, data), options, deadline, at_least)
        if result.stopped:
            raise OutOfTimeError
        return result

    first = ask(engines[0])
    for engine in engines[1:]:
        for size in (first.lower, first.lower + 1):
            if (reply := ask(engine, size).answer) != (size == first.lower):
                says = "at least" if reply else "less than"
                raise EngineError(
                    f"{engines[0]} says {name} is {first.lower}, but {engine} says {says} {size}"
                )
    return first


def _keep_extremes(
    extremes: dict[str, Extreme], bounds: Iterable[BoundStatus], matrix: Matrix
) -> None:
    def rank(extreme: Extreme) -> tuple[int, ...]:
        # A bound that reads 0 <= 0 is tight, but says nothing.
        return (
            extreme.left == 0,
            extreme.right - extreme.left,
            -extreme.left,
            len(extreme.matrix[0]),
            len(extreme.matrix),
            *(cell for row in extreme.matrix for cell in row),
        )

    for bound in bounds:
        if bound.right is not None:
            new = Extreme(bound.statement, bound.left, bound.right, matrix)
            extremes[bound.statement] = min(extremes.get(bound.statement, new), new, key=rank)
