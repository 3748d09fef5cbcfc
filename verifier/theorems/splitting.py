"""Good sets without a solver: the splitting construction, and partitions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from verifier.assurance import UNCHECKED, Level, weakest
from verifier.checker import RejectedError
from verifier.clock import Deadline
from verifier.concept_class import ConceptClass
from verifier.engines.question import Question
from verifier.errors import EngineError, Stop
from verifier.plain import Json, public_fields
from verifier.questions.good import Good, heuristics
from verifier.questions.ldim import Ldim
from verifier.render.text import Shown, list_lines, name_list, tree_lines
from verifier.words import counted

_LISTED_PARTS = 40
_SPLITTING_SHARE = 0.8  # the rest of a time limit is for checking the parts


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
            yield f"{len(part):>7}: {name_list(part, self._data._point_name)}"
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


def partition(question: Good, deadline: Deadline) -> PartitionResult:
    rest, parts, stop = question.ground, [], Stop()
    tick = deadline.share(_SPLITTING_SHARE).tick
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
    try:
        return weakest(*(checker.check_witness(size, witness) for size, witness in claims))
    except RejectedError as error:
        raise EngineError(f"the checker rejected a construction: {error}") from None
