"""The Standard Optimal Algorithm, on a stream and as a source of short definitions."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from verifier.learning.outcome import Curve, Example, Outcome, reporting
from verifier.learning.spaces import Hypothesis, Space, VersionSpaces, as_array, concept
from verifier.runtime.errors import EngineError

_MOST_LISTED_LATE = 10_000  # more could not be printed soon after a time limit


class State(NamedTuple):
    space: Space
    hypothesis: Hypothesis


@dataclass(frozen=True)
class Soa:
    """Lazy, it ignores the examples that it gets right. Eager, it learns from all."""

    spaces: VersionSpaces
    eager: bool = False

    def start(self) -> State:
        return State(self.spaces.whole, self.spaces.hypothesis(self.spaces.whole))

    def step(self, state: State, point: int, label: int) -> State:
        if state.hypothesis[point] == label and not self.eager:
            return state
        if space := self.spaces.side(state.space, point, label):
            return State(space, self.spaces.hypothesis(space))
        # With no concept left it corrects that one point, as Bun, Livni and Moran extend it.
        return State(0, state.hypothesis[:point] + bytes([label]) + state.hypothesis[point + 1 :])

    def run(self, examples: Iterable[Example], state: State | None = None) -> State:
        state = state or self.start()
        for point, label in examples:
            state = self.step(state, point, label)
        return state


@dataclass(frozen=True, kw_only=True)
class SoaResult(Outcome):
    ldim: int
    eager: bool
    examples: int
    mistakes: int
    mind_changes: int
    hypothesis: tuple[int, ...] = field(repr=False)
    mistake_rounds: tuple[int, ...]
    holds: bool | None
    curve: Curve = field(repr=False)


def run_stream(soa: Soa, examples: Sequence[Example]) -> SoaResult:
    ldim, state = soa.spaces.ldim, soa.start()
    wrong: list[int] = []
    changed: list[int] = []
    reached = 0, state.hypothesis

    def result() -> SoaResult:
        seen, hypothesis = reached
        mistakes, changes = bisect_right(wrong, seen), bisect_right(changed, seen)
        marks = sorted({0, *changed[:changes], seen})
        return SoaResult(
            ldim=ldim,
            eager=soa.eager,
            examples=seen,
            mistakes=mistakes,
            mind_changes=changes,
            hypothesis=tuple(hypothesis),
            mistake_rounds=tuple(wrong[:mistakes]),
            holds=mistakes <= ldim and (soa.eager or changes <= ldim),
            curve={
                "examples": list(marks),
                "mistakes": [bisect_right(wrong, mark) for mark in marks],
                "mind changes": [bisect_right(changed, mark) for mark in marks],
            },
            _data=soa.spaces.data,
        )

    with reporting(result):
        for number, (point, label) in enumerate(examples, 1):
            soa.spaces.tick()
            before, state = state.hypothesis, soa.step(state, point, label)
            if before[point] != label:
                wrong.append(number)
            if state.hypothesis != before:
                changed.append(number)
            reached = number, state.hypothesis
    return result()


@dataclass(frozen=True)
class Definition:
    concept: int
    examples: tuple[Example, ...]


@dataclass(frozen=True, kw_only=True)
class DefineResult(Outcome):
    ldim: int
    defined: int
    longest: int
    definitions: tuple[Definition, ...] = field(repr=False)
    holds: bool | None


def define_concepts(spaces: VersionSpaces, rows: Iterable[int]) -> DefineResult:
    definitions: list[Definition] = []

    def result(listed: int | None) -> DefineResult:
        longest = max(len(definition.examples) for definition in definitions)
        return DefineResult(
            ldim=spaces.ldim,
            defined=len(definitions),
            longest=longest,
            definitions=tuple(definitions[:listed]),
            holds=longest <= spaces.ldim,
            _data=spaces.data,
        )

    with reporting(lambda: result(_MOST_LISTED_LATE) if definitions else None):
        for row in rows:
            definitions.append(Definition(row, _corrections(spaces, row)))
    return result(None)


def _corrections(spaces: VersionSpaces, row: int) -> tuple[Example, ...]:
    """Show the SOA a point that it gets wrong, until there is none."""
    spaces.tick()
    soa, target = Soa(spaces), concept(spaces.data, row)
    state = soa.start()
    examples: list[Example] = []
    while len(wrong := np.flatnonzero(as_array(state.hypothesis) != target)):
        examples.append((int(wrong[0]), int(target[wrong[0]])))
        state = soa.step(state, *examples[-1])
    if spaces.hypothesis(spaces.fitting(examples)) != target.tobytes():
        raise EngineError(f"the SOA does not rebuild concept {row} from its definition")
    return tuple(examples)
