"""The globally stable learner of Bun, Livni and Moran.

It picks a level k in 0..Ldim, and runs the SOA on a level-k sample and then on the last batch
of its input. The level-0 sample is empty. For level k, two level-(k-1) samples are each
extended by a fresh batch, and redrawn until the SOA's outputs on them differ. The first point
where they differ gets a random label, and is appended to the sample that gets it wrong.
If the batches run out, the level-0 sample stands in.

A sample is represented by the state that it leaves the SOA in.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from verifier.learning.batch_learners import BatchLearner, Output, Posterior
from verifier.learning.outcome import Example
from verifier.learning.soa import Soa, State
from verifier.learning.spaces import as_array
from verifier.runtime.errors import TooLargeError

# A sample and the number of batches used up, or None if they ran out.
Drawn = tuple[State, int] | None
Chances = dict[Drawn, float]

_MAX_PAIRS = 2000


class GloballyStable(BatchLearner):
    simulated_by_draws = True

    batch: int

    def __init__(self, soa: Soa, batch: int) -> None:
        super().__init__(soa.spaces.data)
        self._soa, self.batch, self._levels = soa, batch, soa.spaces.ldim + 1

    def posterior(self, sample: Sequence[Example]) -> Posterior:
        tournament = _Tournament(self._soa, self.batch, sample, lambda: (0, 1), _MAX_PAIRS)
        posterior: Posterior = defaultdict(float)
        for level in range(self._levels):
            for output, chance in tournament.outputs(level):
                posterior[output] += chance / self._levels
        return dict(posterior)

    def draw(self, sample: Sequence[Example], rng: np.random.Generator) -> Output:
        tournament = _Tournament(
            self._soa, self.batch, sample, lambda: (int(rng.integers(2)),), len(sample)
        )
        ((output, _),) = tournament.outputs(int(rng.integers(self._levels)))
        return output

    def cost(self, size: int) -> int:
        return 16 * (size + 4) * self._levels


class _Tournament:
    """Follows each label that `toss` offers: both for the posterior, or one for a draw."""

    def __init__(
        self,
        soa: Soa,
        batch: int,
        sample: Sequence[Example],
        toss: Callable[[], tuple[int, ...]],
        max_pairs: int,
    ) -> None:
        self._soa, self._toss, self._pairs_left = soa, toss, max_pairs
        self._last = sample[-batch:]
        self._batches = [
            sample[i : i + batch] for i in range(0, len(sample) - 2 * batch + 1, batch)
        ]
        self._extended = cache(self._extend)

    def outputs(self, level: int) -> Iterator[tuple[Output, float]]:
        for drawn, chance in self._samples(level, 0).items():
            yield self._soa.run(self._last, drawn and drawn[0]).hypothesis, chance

    def _samples(self, level: int, used: int) -> Chances:
        if level == 0:
            return {(self._soa.start(), used): 1.0}
        chances: Chances = defaultdict(float)
        attempts = defaultdict(float, {used: 1.0})
        while attempts:
            reached = attempts.pop(start := min(attempts))
            for pair, chance in self._pairs(level - 1, start):
                if pair is None:
                    chances[None] += reached * chance
                elif pair[0].hypothesis == pair[1].hypothesis:
                    attempts[pair[2]] += reached * chance
                else:
                    for label in (labels := self._toss()):
                        loser = self._corrected(pair[0], pair[1], label)
                        chances[loser, pair[2]] += reached * chance / len(labels)
        return chances

    def _pairs(
        self, level: int, used: int
    ) -> Iterator[tuple[tuple[State, State, int] | None, float]]:
        self._soa.spaces.tick()
        for first, chance in self._extended(level, used).items():
            if first is None:
                yield None, chance
                continue
            for second, further in self._extended(level, first[1]).items():
                self._pairs_left -= second is not None
                if self._pairs_left < 0:
                    raise TooLargeError("the learner has too many outcomes to enumerate")
                yield second and (first[0], *second), chance * further

    def _extend(self, level: int, used: int) -> Chances:
        chances: Chances = defaultdict(float)
        for drawn, chance in self._samples(level, used).items():
            if drawn is None or drawn[1] == len(self._batches):
                chances[None] += chance
            else:
                chances[self._soa.run(self._batches[drawn[1]], drawn[0]), drawn[1] + 1] += chance
        return chances

    def _corrected(self, first: State, second: State, label: int) -> State:
        point = int((as_array(first.hypothesis) != as_array(second.hypothesis)).argmax())
        return self._soa.step(second if first.hypothesis[point] == label else first, point, label)
