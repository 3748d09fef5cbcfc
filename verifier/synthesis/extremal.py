"""The largest Ldim that small half-graphs allow.

The search works on chains, from size 0 up, and the lemmas carry what it has to the size and the
convention that were asked for.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from concept_encodings.claims.one_size import MAX_POINTS
from verifier.bundles.writing import Bundle, bundle_if_asked
from verifier.checking.assurance import MEANINGS, UNCHECKED, Level
from verifier.checking.reference.hodges import derived_bound
from verifier.engines.result import Result
from verifier.model.concept_class import from_dense
from verifier.questions.halfgraph import halfgraph_name
from verifier.render.text import Shown
from verifier.runtime.arguments import require_integer
from verifier.runtime.clock import begin_delivery, time_limited
from verifier.runtime.files import PathLike
from verifier.runtime.plain import Json, public_fields
from verifier.runtime.words import counted, interval
from verifier.synthesis.claims import exactly, parse_claim
from verifier.synthesis.search import Scope, Search
from verifier.synthesis.session import (
    UNCERTIFIED,
    Session,
    class_lines,
    is_certified,
    remeasure,
    size_phrase,
)
from verifier.theorems import hodges_numbers
from verifier.theorems.small_classes import Matrix

_MOST_CELLS = 1 << 16  # of an example that is built, and so must be checked
_DEEPEST_DIRECT_PROOF = 5
_QUICK_POINTS = 4
_RECORDS = Path(__file__).with_name("records")
_FLIPPING = "the lemma that flipping every entry keeps Ldim and swaps le with lt"


@dataclass(frozen=True, kw_only=True)
class ExtremalResult(Shown):
    """`upper` rests on a proof about the tree matrix, on lemmas and such a proof for a smaller
    case, or else on the Hodges bound. `upper_reason` says which.

    If it exceeds `lower`, no class on `searched_points` points or fewer beats the example.
    """

    halfgraph: int
    convention: str
    lower: int
    upper: int
    example: Matrix
    hodges_bound: int
    upper_by: Level | Literal["lemmas", "hodges"]
    searched_points: int
    stopped: str | None
    seconds: float
    measurements: dict[str, Result] = field(repr=False)
    lower_reason: str = ""
    upper_reason: str = ""
    notes: tuple[str, ...] = ()

    def _lines(self) -> Iterator[str]:
        allowed = f"half-graphs ({self.convention}) of size at most {self.halfgraph}"
        yield f"Largest Ldim with {allowed}: {interval(self.lower, self.upper)}"
        size = size_phrase(self.example)
        yield f"  at least {self.lower}: the class below, {self.lower_reason}, with {size}"
        yield f"  at most {self.upper}: {self.upper_reason}"
        if self.upper_by == "lemmas":
            yield "  where c(K) is this value for chain K, and l(K) for le K or lt K"
        if self.upper_by != "hodges":
            yield f"  the Hodges bound is {self.hodges_bound}"
        if self.lower < self.upper and self.searched_points:
            searched = counted(self.searched_points, "point")
            yield f"  no class on at most {searched} does better ({MEANINGS[UNCHECKED]})"
        yield from (f"  note: {note}" for note in self.notes)
        yield from class_lines(self.example, self.measurements)


@dataclass(frozen=True)
class _Example:
    ldim: int
    matrix: Matrix
    reason: str


@dataclass(frozen=True)
class _Base:
    """A proof, made in this run, that this convention and size allow no more than `ldim`."""

    convention: str
    halfgraph: int
    ldim: int
    search: Search


@time_limited
def extremal(
    halfgraph: int,
    *,
    convention: str = "lt",
    max_points: int = 8,
    time_limit: float | None = 120,
    certificates: PathLike | None = None,
    checkpoint: PathLike | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> ExtremalResult:
    """The largest Ldim of a class whose half-graphs have at most this size."""
    start, size = time.perf_counter(), require_integer("the half-graph size", halfgraph, 0, 30)
    name, hodges_bound = halfgraph_name(convention), (2 << size) - 2
    points = require_integer("the most points", max_points, 1, MAX_POINTS)
    scope = Scope(points, smallest=False, persist=True, keep_proofs=certificates is not None)
    with bundle_if_asked(certificates, (checkpoint,)) as bundle:
        with Session(checkpoint, jobs, cluster, progress) as session:
            example, base, searched = _solve(session, scope, convention, size)
            begin_delivery()
        claim = parse_claim(f"{name} <= {size} -> ldim < {example.ldim}")
        values, measurements = remeasure(claim, from_dense(example.matrix))
        upper, upper_by, upper_reason = _upper_bound(convention, size, base, hodges_bound)
        if bundle is not None:
            bounds = {"lower": values["ldim"], "upper": base and upper}
            about = {"halfgraph": size, "convention": convention, **bounds}
            with session.stop.catching_failed_writes():
                _write(bundle, about, example, base, measurements)
    result = ExtremalResult(
        halfgraph=size,
        convention=convention,
        lower=values["ldim"],
        upper=upper,
        example=example.matrix,
        hodges_bound=hodges_bound,
        upper_by=upper_by,
        searched_points=searched,
        stopped=None if values["ldim"] == upper else session.stop.reason or "size",
        seconds=time.perf_counter() - start,
        measurements=measurements,
        lower_reason=example.reason,
        upper_reason=upper_reason,
        notes=tuple(dict.fromkeys((*session.notes, *(bundle.notes if bundle else ())))),
    )
    return session.stop.delivered(result)


def _write(
    bundle: Bundle,
    about: Json,
    example: _Example,
    base: _Base | None,
    measurements: dict[str, Result],
) -> None:
    files = bundle.add_results(measurements, f"the example, {example.reason}")
    cases = bundle.add_cases(base.search.tree_cases if base else ())
    if all(map(is_certified, measurements.values())):
        stated = base and public_fields(base, "search") | {"cases": cases}
        matrix = bundle.add_matrix(from_dense(example.matrix))
        bundle.add_theorem("extremal", **about, matrix=matrix, certificates=files, base=stated)
    else:
        bundle.notes.append(UNCERTIFIED)
        if base is not None:
            bundle.add_theorem("every-size", claim=base.search.claim.text, cases=cases)
    bundle.finish()


def _solve(
    session: Session, scope: Scope, convention: str, size: int
) -> tuple[_Example, _Base | None, int]:
    if convention == "chain":
        return _chains(session, scope, size)
    example, base = _Example(0, [[0]], "which has no half-graph"), None
    if size > 0:
        smaller, base, _ = _chains(session, scope, size - 1)
        reason = f"two copies of one for chain {size - 1}"
        example = _Example(smaller.ldim + 1, hodges_numbers.doubled(smaller.matrix), reason)
    # A proof of its own needs no lemma. It is for `le`, where the search is faster than for `lt`.
    if example.ldim < _DEEPEST_DIRECT_PROOF and not session.stop.reason:
        search = session.search(
            parse_claim(f"halfgraph_le <= {size} -> ldim <= {example.ldim}"), scope
        )
        base = _Base("le", size, example.ldim, search) if search.any_size else base
    if convention == "lt":
        example = replace(example, matrix=hodges_numbers.flipped(example.matrix))
    return example, base, 0


def _chains(session: Session, scope: Scope, size: int) -> tuple[_Example, _Base | None, int]:
    examples: list[_Example] = []
    base, searched = None, 0
    for k in range(size + 1):
        best = max([_best_product(examples), *_records(k)], key=lambda each: each.ldim)
        own = scope if k == size else replace(scope, exact_points=_QUICK_POINTS, persist=False)
        while not session.stop.reason:
            claim = parse_claim(f"halfgraph_chain <= {k} -> ldim <= {best.ldim}")
            search = session.search(claim, own)
            if search.best is None:
                base = _Base("chain", k, best.ldim, search) if search.any_size else base
                searched = search.settled_points if k == size else 0
                break
            best = _Example(
                exactly("ldim", from_dense(search.best)).lower, search.best, "found by search"
            )
        examples.append(best)
    return examples[-1], base, searched


def _records(chain: int) -> Iterator[_Example]:
    """Examples that take long to find. Like any other, one is measured before it is reported."""
    if (path := _RECORDS / f"chain-{chain}.txt").exists():
        matrix = [list(map(int, row)) for row in path.read_text().split()]
        yield _Example(exactly("ldim", from_dense(matrix)).lower, matrix, "a stored record")


def _best_product(examples: list[_Example]) -> _Example:
    """For the next size of chain, from the examples for all smaller ones."""
    if (size := len(examples)) <= 1:
        return _Example(size, [[0], [1]][: size + 1], "the smallest with that Ldim")
    best = examples[-1]
    for a in range(1, size // 2 + 1):
        left, right = examples[a].matrix, examples[size - a].matrix
        ldim = examples[a].ldim + examples[size - a].ldim
        if ldim > best.ldim and len(left) * len(right) * len(left[0] + right[0]) <= _MOST_CELLS:
            reason = f"the product of those for chain {a} and {size - a}"
            best = _Example(ldim, hodges_numbers.product(left, right), reason)
    return best


def _upper_bound(
    convention: str, size: int, base: _Base | None, hodges_bound: int
) -> tuple[int, Level | Literal["lemmas", "hodges"], str]:
    if (
        base is None
        or (bound := derived_bound(convention, size, base.convention, base.halfgraph, base.ldim))
        is None
    ):
        return hodges_bound, "hodges", "the Hodges bound"
    level = base.search.assurance
    steps = size - base.halfgraph - (convention != base.convention == "chain")
    lemmas = [f"{counted(steps, 'step')} of c(K + 1) <= 2 c(K) + 2"] if steps else []
    lemmas += ["l(K) = c(K - 1) + 1"] if convention != base.convention == "chain" else []
    lemmas += [_FLIPPING] if convention == "lt" else []
    if base.convention != "chain" or not lemmas:
        by = f", proved for le and carried over by {_FLIPPING}" if lemmas else ""
        return bound, level, f"for every size ({MEANINGS[level]}){by}"
    proved = f"c({base.halfgraph}) <= {base.ldim} ({MEANINGS[level]})"
    return bound, "lemmas", f"from {proved}, by {' and '.join(lemmas)}"
