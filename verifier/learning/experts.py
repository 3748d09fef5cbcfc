"""Two pools of experts for exponential weights: the concepts, and the experts of the cover.

Weights are logarithms, as an expert that falls far behind may catch up again. They are never
changed in place.
"""

import math
from abc import ABC, abstractmethod
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from verifier.learning.cover import count_experts
from verifier.learning.soa import Soa, State
from verifier.learning.spaces import VersionSpaces, concept
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.runtime.errors import TooLargeError

Weights = NDArray[np.float64]

_MAX_GROUPS = 500_000
_MAX_BYTES = 1 << 29
_DROPPED = -1


class Experts(ABC):
    """`count` experts for a stream of `length`. `left` is the number of rounds after this one."""

    def __init__(self, count: int, length: int) -> None:
        self.count, self.length = count, length
        self.rate = math.sqrt(8 * math.log(count) / length)

    def bound(self, rounds: int) -> float:
        """ln N / rate + rate * rounds / 8, which ends at sqrt(T ln N / 2)."""
        return self.rate * (self.length + rounds) / 8

    @abstractmethod
    def start(self) -> Weights: ...

    @abstractmethod
    def share_of_ones(self, weights: Weights, point: int, left: int) -> float: ...

    @abstractmethod
    def updated(self, weights: Weights, point: int, label: int) -> Weights: ...


class Concepts(Experts):
    def __init__(self, data: ConceptClass, length: int) -> None:
        super().__init__(data.concepts, length)
        self._says = lru_cache(1)(
            lambda point: concept(data.dual(), point)[storage_of(data).distinct]
        )

    def start(self) -> Weights:
        return np.zeros(self.count)

    def share_of_ones(self, weights: Weights, point: int, left: int) -> float:
        masses = np.exp(weights - weights.max())
        return float((masses * self._says(point)).sum() / masses.sum())

    def updated(self, weights: Weights, point: int, label: int) -> Weights:
        after: Weights = weights - self.rate * (self._says(point) != label)
        return after


class Cover(Experts):
    """The experts in groups, by the state of their SOA and the flips that they have to spare.

    A group's weight is a sum over the pasts that lead to it. Each past stands for as many experts
    as there are ways to place the spare flips, or some of them, in the rounds that are left.
    With `prune`, an expert loses its weight when no concept fits its flips. The regret bound
    needs only that the total weight does not rise, and that the best concept's expert stays.
    """

    def __init__(self, spaces: VersionSpaces, length: int, prune: bool) -> None:
        super().__init__(count_experts(length, spaces.ldim), length)
        self._soa, self._prune = Soa(spaces), prune
        self._groups = [(self._soa.start(), spaces.ldim)]
        self._numbers = {self._groups[0]: 0}
        self._spare = np.array([spaces.ldim])
        # For each point seen: what each group's SOA says there, and the group that a flip leads to.
        self._moves: dict[int, NDArray[np.int32]] = {}
        group_bytes = 9 * spaces.data.points + spaces.data.rows // 8
        self._most_groups = min(_MAX_GROUPS, _MAX_BYTES // group_bytes)

    def start(self) -> Weights:
        return np.zeros(1)

    def share_of_ones(self, weights: Weights, point: int, left: int) -> float:
        says, flipped = self._moves_at(point, len(weights))
        futures, spare = _log_futures(left, self._soa.spaces.ldim), self._spare[: len(weights)]
        staying = weights + futures[spare]
        flipping = np.where(flipped == _DROPPED, -np.inf, weights + futures[spare - 1])
        top = staying.max()  # no less than any that flips
        staying, flipping = np.exp(staying - top), np.exp(flipping - top)
        return float(np.where(says, staying, flipping).sum() / (staying + flipping).sum())

    def updated(self, weights: Weights, point: int, label: int) -> Weights:
        says, flipped = self._moves_at(point, len(weights))
        penalty, flips = self.rate * (says != label), flipped != _DROPPED
        after = np.full(len(self._groups), -np.inf)
        after[: len(weights)] = weights - penalty
        np.logaddexp.at(after, flipped[flips], (weights - (self.rate - penalty))[flips])
        return after

    def _moves_at(self, point: int, groups: int) -> NDArray[np.int32]:
        known = self._moves.get(point, np.empty((2, 0), dtype=np.int32))
        if known.shape[1] < groups:
            new = [
                (state.hypothesis[point], self._flipped(state, spare, point))
                for state, spare in self._groups[known.shape[1] : groups]
            ]
            known = self._moves[point] = np.hstack([known, np.array(new, dtype=np.int32).T])
            spare = [spare for _, spare in self._groups[len(self._spare) :]]
            self._spare = np.append(self._spare, np.array(spare, dtype=np.int64))
        return known[:, :groups]

    def _flipped(self, state: State, spare: int, point: int) -> int:
        spaces, label = self._soa.spaces, 1 - state.hypothesis[point]
        if not spare or (self._prune and not spaces.side(state.space, point, label)):
            return _DROPPED
        spaces.tick()
        group = self._soa.step(state, point, label), spare - 1
        if group not in self._numbers:
            if len(self._groups) >= self._most_groups:
                advice = "" if self._prune else "; --prune keeps far fewer, with the same bound"
                raise TooLargeError(
                    f"the cover's experts fall into over {self._most_groups:,} groups{advice}"
                )
            self._numbers[group] = len(self._groups)
            self._groups.append(group)
        return self._numbers[group]


@lru_cache(64)
def _log_futures(rounds: int, ldim: int) -> Weights:
    return np.array([math.log(count_experts(rounds, spare)) for spare in range(ldim + 1)])
