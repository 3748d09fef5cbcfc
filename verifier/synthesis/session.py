"""What `refute`, `maximise` and `extremal` share: running searches, and confirming their finds."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from concept_encodings.claims.terms import Claim, Undefined, substitute
from verifier.bundles.writing import Bundle
from verifier.checking.assurance import UNCHECKED
from verifier.checking.reference import Value
from verifier.engines.result import Result
from verifier.model.concept_class import ConceptClass
from verifier.render.text import table_lines
from verifier.runtime.clock import TIME_IS_UP, Deadline
from verifier.runtime.errors import EngineError, InputError, OutOfTimeError, Stop
from verifier.runtime.files import PathLike
from verifier.runtime.jobs.journal import open_journal
from verifier.runtime.jobs.opening import open_runner
from verifier.runtime.jobs.store import Store
from verifier.runtime.plain import Json
from verifier.runtime.words import counted
from verifier.synthesis.claims import direct, measure
from verifier.synthesis.kinds import Matrices
from verifier.synthesis.one_size import OneSizeSearch
from verifier.synthesis.rounds import CHECKPOINT, Rounds
from verifier.synthesis.search import Scope, Search
from verifier.theorems.small_classes import Matrix, as_strings, as_text

UNCERTIFIED = "the bundle leaves out the claim about the class, as a value lacks its evidence"
_SECONDS_FOR_PROOFS = 10
_BUDGET_BY_SEARCH, _LEAST_BUDGET = 2, 0.9  # for proofs by default: a factor, and seconds
_MOST_CELLS_SHOWN = 1000
_LEAST_SECONDS_TO_CONFIRM = 0.5  # for each quantity of an example, even past the limit


class Session(ExitStack):
    def __init__(
        self,
        checkpoint: PathLike | None,
        jobs: int | None,
        cluster: str | None,
        progress: Callable[[str], None] | None,
    ) -> None:
        super().__init__()
        self.stop = Stop()
        self.notes: list[str] = []
        self._start = time.monotonic()
        self._show = progress or (lambda _: None)
        self._deadline = Deadline.after(None).for_search()
        with ExitStack() as opened:
            self._store = Store(opened.enter_context(open_journal(checkpoint, CHECKPOINT)))
            runner = opened.enter_context(open_runner(jobs, cluster))
            self.push(opened.pop_all())
        self.rounds = Rounds(runner, self._store, self._tick)
        self._status: Callable[[], str] = lambda: ""

    def _tick(self) -> None:
        self._show(f"{self._status()}{len(self._store)} jobs done")
        self._deadline.tick()

    def search(self, claim: Claim, scope: Scope) -> Search:
        search = Search(claim, scope, self.rounds)
        self._status = lambda: f"{search.settled_points} points settled, "
        self.run(search.run)
        return search

    def run(self, work: Callable[[], None]) -> None:
        with self.stop.catching_failed_writes(), self.stop.catching():
            work()
        lost = self.stop.notes if self.stop.reason == "cluster" else []
        self.notes = list(dict.fromkeys([*self.notes, *self.rounds.notes, *lost]))

    def confirm(self, search: Search | OneSizeSearch) -> None:
        """Tries for the proofs that were not asked for, in proportion to the search."""
        if search.assurance != UNCHECKED or search.is_enumerated:
            return
        budget = _BUDGET_BY_SEARCH * (time.monotonic() - self._start) + _LEAST_BUDGET
        deadline, stop = Deadline.after(budget).for_search(), Stop()
        if self.stop.reason in (None, "time"):
            with stop.catching():
                search.prove_cases(deadline.tick)
        if stop.reason == "interrupt":
            self.stop.reason = stop.reason
        if search.assurance == UNCHECKED:
            self.notes.append("what was ruled out was not all proved in time; --prove would go on")


def remeasure(claim: Claim, data: ConceptClass) -> tuple[dict[str, Value], dict[str, Result]]:
    """The class's values by the ordinary engines, with evidence. They must break the claim."""
    values, measurements = {}, {}
    for name in claim.names:
        if known := direct(name, data):
            values[name] = known[0]
            continue
        deadline = Deadline.after(_SECONDS_FOR_PROOFS).at_least(_LEAST_SECONDS_TO_CONFIRM)
        measurements[name] = measure(name, data, deadline, prove=True)
        if measurements[name].value is None:
            deadline = Deadline.after(None).at_least(_LEAST_SECONDS_TO_CONFIRM)
            measurements[name] = measure(name, data, deadline)
        if measurements[name].value is None:
            raise OutOfTimeError(f"{TIME_IS_UP} before a counterexample was confirmed")
        values[name] = measurements[name].lower
    verdict = substitute(claim.term, values)
    if isinstance(verdict, Undefined):
        where = ", ".join(f"{name} = {value}" for name, value in values.items())
        is_small = data.rows * data.points <= _MOST_CELLS_SHOWN
        shown = as_strings(data.to_array().tolist()) if is_small else data.description
        raise InputError(
            f"the claim is undefined for the class {shown} ({where}), "
            f"as {verdict.why}; guard it, as in 'ldim >= 1 -> ...'"
        )
    if verdict:
        raise EngineError("the ordinary engines do not confirm the counterexample")
    return values, measurements


def is_certified(result: Result) -> bool:
    return result.certificate is not None and UNCHECKED not in vars(result.assurance).values()


def add_counterexample(
    bundle: Bundle, about: Json, data: ConceptClass, measurements: dict[str, Result], source: str
) -> str:
    """Returns the name of its matrix."""
    matrix, files = bundle.add_matrix(data), bundle.add_results(measurements, source)
    if all(map(is_certified, measurements.values())):
        bundle.add_theorem("counterexample", **about, matrix=matrix, certificates=files)
    elif UNCERTIFIED not in bundle.notes:
        bundle.notes.append(UNCERTIFIED)
    return matrix


def class_lines(matrix: Matrix | None, measurements: dict[str, Result]) -> Iterator[str]:
    yield ""
    if matrix is not None:
        yield as_text(matrix)
    yield from table_lines(
        [(f"{name} = {r.lower}", str(r.assurance)) for name, r in measurements.items()]
    )


def size_phrase(matrix: Matrix, kind: Matrices | None = None) -> str:
    kind = kind or Matrices()
    return " and ".join(map(counted, kind.size(matrix), kind.words[1:]))
