"""Good and excellent sets without a solver: the splitting construction, and partitions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from verifier.checking.assurance import UNCHECKED, Level, weakest
from verifier.engines.certificates import certificate_of
from verifier.engines.findings import accepted_construction
from verifier.engines.question import Question
from verifier.model.concept_class import ConceptClass, point_name
from verifier.questions.excellent import Excellent, counting
from verifier.questions.good import Good, heuristics
from verifier.questions.ldim import Ldim
from verifier.render.text import Shown, list_lines, name_list, tree_lines
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import Stop
from verifier.runtime.plain import Json, public_fields
from verifier.runtime.words import counted

_LISTED_PARTS = 40


@dataclass(frozen=True)
class SplitResult(Shown):
    """A checked good set, or else a checked tree of the dual that refutes the bound given."""

    epsilon: str
    points: tuple[int, ...] | None
    tree: Json | None
    dual_ldim_at_most: int | None
    guarantee: int | None
    assurance: Level = UNCHECKED
    _data: ConceptClass = field(kw_only=True, repr=False, compare=False)

    def to_json(self) -> Json:
        return {"question": "good_split", **public_fields(self)}

    def _lines(self) -> Iterator[str]:
        bound, level = self.dual_ldim_at_most, self.assurance
        if self.points is None:
            yield f"The dual's Ldim is not at most {bound}. The splits form a tree of it ({level}):"
            yield from tree_lines(self.tree or {}, self._data.dual())
            return
        promise = "" if bound is None else f"; the bound {bound} guarantees {self.guarantee}"
        yield f"A {self.epsilon}-good set of size {len(self.points)} ({self.assurance}){promise}"
        yield from list_lines({"points": self.points}, self._data)


@dataclass(frozen=True)
class ExcellentSplitResult(Shown):
    """A set that column counts show to be excellent, or else a tree that refutes the bound given.

    If `stopped`, it is only the largest group of equal concepts.
    """

    epsilon: str
    concepts: tuple[int, ...] | None
    tree: Json | None
    ldim_at_most: int | None
    guarantee: int | None
    stopped: str | None
    assurance: Level
    certificate: Json = field(repr=False)
    _data: ConceptClass = field(kw_only=True, repr=False, compare=False)

    def to_json(self) -> Json:
        return {"question": "excellent_split", **public_fields(self, "certificate")}

    def _lines(self) -> Iterator[str]:
        bound, level = self.ldim_at_most, self.assurance
        if self.concepts is None:
            yield f"Ldim is not at most {bound}. The splits form a tree ({level}):"
            yield from tree_lines(self.tree or {}, self._data)
            return
        promise = f"; the bound {bound} guarantees {self.guarantee}" if self.guarantee else ""
        yield f"A {self.epsilon}-excellent set of size {len(self.concepts)} ({level}){promise}"
        yield from list_lines({"concepts": self.concepts}, self._data)
        if self.stopped:
            yield "The work was cut short, so this is only the largest group of equal concepts."


@dataclass(frozen=True)
class PartitionResult(Shown):
    """Checked good parts, largest first. If `stopped`, the points left over are parts alone."""

    epsilon: str
    parts: tuple[tuple[int, ...], ...]
    stopped: str | None
    assurance: Level = UNCHECKED
    _data: ConceptClass = field(kw_only=True, repr=False, compare=False)

    def to_json(self) -> Json:
        return {"question": "good_partition", **public_fields(self)}

    def _lines(self) -> Iterator[str]:
        parts = counted(len(self.parts), "part")
        yield f"{parts}, each {self.assurance} to be {self.epsilon}-good"
        for part in self.parts[:_LISTED_PARTS]:
            yield f"{len(part):>7}: {name_list(part, partial(point_name, self._data))}"
        if len(self.parts) > _LISTED_PARTS:
            yield f"and {len(self.parts) - _LISTED_PARTS:,} more (--json has them all)"
        if self.stopped:
            yield "The work was cut short, and the points left over are parts by themselves."


def split(question: Good, bound: int | None, deadline: Deadline) -> SplitResult:
    epsilon, data = str(question.epsilon), question.data
    splitting = heuristics.split(question.majorities, question.ground, bound, deadline.tick)
    if splitting.part is None:
        level = _check(Ldim(data, dual=True), [((bound or 0) + 1, splitting.tree)])
        return SplitResult(epsilon, None, splitting.tree, bound, None, level, _data=data)
    points, ground = splitting.part.tolist(), len(question.ground)
    promised = None if bound is None else heuristics.guarantee(question.epsilon, bound, ground)
    level = _check(question, [(len(points), {"points": points})])
    return SplitResult(epsilon, tuple(points), None, bound, promised, level, _data=data)


def split_concepts(
    question: Excellent, bound: int | None, deadline: Deadline
) -> ExcellentSplitResult:
    data, share, stop = question.data, counting.share(question.epsilon), Stop()
    concepts, tree, promised = max(counting.equal_concepts(data), key=len), None, None
    if share:  # or else only equal concepts pass
        with stop.catching():
            tick = deadline.for_search().tick
            splitting = heuristics.split(question.judges, np.arange(data.rows), bound, tick)
            if splitting.part is None:
                tree = splitting.tree
            else:
                concepts = max(concepts, splitting.part.tolist(), key=len)
                promised = None if bound is None else heuristics.guarantee(share, bound, data.rows)
    if tree is None:
        level, certificate = _certify(
            question, len(concepts), {"concepts": concepts}, counting.evidence()
        )
    else:
        level, certificate = _certify(
            Ldim(question.original, question.dual), (bound or 0) + 1, tree
        )
    found = tuple(concepts) if tree is None else None
    epsilon = str(question.epsilon)
    return ExcellentSplitResult(
        epsilon, found, tree, bound, promised, stop.reason, level, certificate, _data=data
    )


def _certify(
    question: Question, size: int, witness: Json, evidence: Json | None = None
) -> tuple[Level, Json]:
    """The witness's level, and a certificate whose upper bound is the size of the class."""
    checker = question.checker()
    with accepted_construction():
        level = checker.check_witness(size, witness, evidence)
    lower, upper = (size, evidence), (checker.rules.size_bound(), {"kind": "size"})
    return level, certificate_of(question, witness, lower, upper)


def partition(question: Good, deadline: Deadline) -> PartitionResult:
    rest, parts, stop = question.ground, [], Stop()
    tick = deadline.for_search().tick
    with stop.catching():
        while len(rest):
            parts.append(heuristics.quick_good_set(question.majorities, rest, tick).tolist())
            rest = np.setdiff1d(rest, parts[-1], assume_unique=True)
    taken = {point for part in parts for point in part}
    parts += [[point] for point in question.ground.tolist() if point not in taken]
    level = _check(question, ((len(part), {"points": part}) for part in parts))
    largest_first = tuple(sorted(map(tuple, parts), key=len, reverse=True))
    return PartitionResult(
        str(question.epsilon), largest_first, stop.reason, level, _data=question.data
    )


def _check(question: Question, claims: Iterable[tuple[int, Json | None]]) -> Level:
    checker = question.checker()
    with accepted_construction():
        return weakest(*(checker.check_witness(size, witness) for size, witness in claims))
