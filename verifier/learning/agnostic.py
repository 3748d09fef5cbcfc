"""Agnostic online learning, after Ben-David, Pál and Shalev-Shwartz.

The learner says 1 with the share p of the weight that says 1, so its expected loss on the label y
is |p - y|. Nothing is drawn, and the expectation is exact up to rounding.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from verifier.learning.experts import Concepts, Cover, Experts
from verifier.learning.outcome import Curve, Example, Outcome, reporting
from verifier.learning.spaces import VersionSpaces, concept
from verifier.model.concept_class import ConceptClass

_CURVE_POINTS = 250
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Regret:
    """Of one pool of experts on the first `examples`, which are all unless it was stopped."""

    experts: int
    examples: int
    expected_mistakes: float
    best_concept: int
    best_concept_mistakes: int
    regret: float
    bound: float


@dataclass(frozen=True, kw_only=True)
class AgnosticResult(Outcome):
    """The figures of a `Regret` for the cover, which are None if it was stopped before that."""

    ldim: int | None
    pruned: bool
    experts: int | None = None
    examples: int | None = None
    expected_mistakes: float | None = None
    best_concept: int | None = None
    best_concept_mistakes: int | None = None
    regret: float | None = None
    bound: float | None = None
    over_concepts: Regret
    holds: bool | None
    curve: Curve = field(repr=False)


class _Game:
    def __init__(self, data: ConceptClass, experts: Experts) -> None:
        self._data, self._experts = data, experts
        # After each round: the expected mistakes, the best concept and its mistakes.
        self._rounds = [(0.0, 0, 0)]

    def play(self, examples: Sequence[Example], tick: Callable[[], None]) -> None:
        experts, weights = self._experts, self._experts.start()
        expected, mistakes = 0.0, np.zeros(self._data.rows, dtype=np.int64)
        for number, (point, label) in enumerate(examples, 1):
            tick()
            expected += abs(experts.share_of_ones(weights, point, len(examples) - number) - label)
            weights = experts.updated(weights, point, label)
            mistakes += concept(self._data.dual(), point) != label
            best = int(mistakes.argmin())
            self._rounds.append((expected, best, int(mistakes[best])))

    def after(self, rounds: int | None = None) -> Regret:
        rounds = len(self._rounds) - 1 if rounds is None else rounds
        expected, best, fewest = self._rounds[rounds]
        bound = self._experts.bound(rounds)
        return Regret(self._experts.count, rounds, expected, best, fewest, expected - fewest, bound)

    def curve(self, name: str, marks: Sequence[int]) -> Curve:
        figures = [self.after(mark) for mark in marks if mark < len(self._rounds)]
        return {
            f"regret, {name}": [figure.regret for figure in figures],
            f"bound, {name}": [figure.bound for figure in figures],
        }


def run_agnostic(
    data: ConceptClass,
    certified: Callable[[], VersionSpaces],
    examples: Sequence[Example],
    prune: bool,
    tick: Callable[[], None],
) -> AgnosticResult:
    """The concepts go first: they are cheap and need no Ldim, so a limit spares their figures."""
    length, ldim = len(examples), None
    concepts = _Game(data, Concepts(data, length))
    cover: _Game | None = None

    def result() -> AgnosticResult:
        plain, covered = concepts.after(), cover.after() if cover else None
        marks = sorted({plain.examples * i // _CURVE_POINTS for i in range(_CURVE_POINTS + 1)})
        curves = (cover.curve("cover", marks) if cover else {}) | concepts.curve("concepts", marks)
        return AgnosticResult(
            ldim=ldim,
            pruned=prune,
            **(vars(covered) if covered else {}),
            over_concepts=plain,
            holds=all(run.regret <= run.bound + _ROUNDING for run in (plain, covered) if run),
            curve={"examples": list(marks), **curves},
            _data=data,
        )

    with reporting(result):
        concepts.play(examples, tick)
        spaces = certified()
        ldim, cover = spaces.ldim, _Game(data, Cover(spaces, length, prune))
        cover.play(examples, tick)
    return result()
