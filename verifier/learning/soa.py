"""The Standard Optimal Algorithm, on a stream and as a source of short definitions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from verifier.errors import EngineError
from verifier.learning.outcome import Curve, Example, Outcome
from verifier.learning.spaces import Hypothesis, Space, VersionSpaces, as_array, concept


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
    holds: bool
    curve: Curve = field(repr=False)


def run_stream(soa: Soa, examples: Sequence[Example]) -> SoaResult:
    state, wrong, changes = soa.start(), [], 0
    curve: Curve = {"examples": [0], "mistakes": [0], "mind changes": [0]}
    for number, (point, label) in enumerate(examples, 1):
        soa.spaces.tick()
        before, state = state.hypothesis, soa.step(state, point, label)
        if before[point] != label:
            wrong.append(number)
        changes += state.hypothesis != before
        if state.hypothesis != before or number == len(examples):
            for column, value in zip(curve.values(), (number, len(wrong), changes), strict=True):
                column.append(value)
    ldim = soa.spaces.ldim
    return SoaResult(
        ldim=ldim,
        eager=soa.eager,
        examples=len(examples),
        mistakes=len(wrong),
        mind_changes=changes,
        hypothesis=tuple(state.hypothesis),
        mistake_rounds=tuple(wrong),
        holds=len(wrong) <= ldim and (soa.eager or changes <= ldim),
        curve=curve,
        _data=soa.spaces.data,
    )


@dataclass(frozen=True)
class Definition:
    concept: int
    examples: tuple[Example, ...]


@dataclass(frozen=True, kw_only=True)
class DefineResult(Outcome):
    ldim: int
    longest: int
    definitions: tuple[Definition, ...] = field(repr=False)
    holds: bool


def define_concepts(spaces: VersionSpaces, rows: Iterable[int]) -> DefineResult:
    definitions = tuple(Definition(row, _corrections(spaces, row)) for row in rows)
    longest = max(len(definition.examples) for definition in definitions)
    return DefineResult(
        ldim=spaces.ldim,
        longest=longest,
        definitions=definitions,
        holds=longest <= spaces.ldim,
        _data=spaces.data,
    )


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
