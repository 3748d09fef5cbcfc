"""Learners that turn a sample into a distribution over outputs."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from verifier.learning.outcome import Example
from verifier.learning.soa import Soa
from verifier.learning.spaces import Hypothesis, as_array, concept, errors
from verifier.model.concept_class import ConceptClass, storage_of

Output = int | Hypothesis  # a row of the class, or any labelling of the points
Posterior = dict[Output, float]


class BatchLearner(ABC):
    # Whether it outputs rows, and is blind to the order of the sample.
    picks_concepts = False
    # Whether a posterior is too dear to compute for every sample of a simulation.
    simulated_by_draws = False
    outputs_per_sample = 1  # roughly
    nominal_epsilon: float | None = None  # of the privacy that it promises
    batch: int | None = None
    batches: int | None = None

    def __init__(self, data: ConceptClass) -> None:
        self.data = data

    @abstractmethod
    def posterior(self, sample: Sequence[Example]) -> Posterior: ...

    def draw(self, sample: Sequence[Example], rng: np.random.Generator) -> Output:
        posterior = self.posterior(sample)
        return list(posterior)[rng.choice(len(posterior), p=list(posterior.values()))]

    def cost(self, size: int) -> int:
        """Roughly, the steps that one posterior takes."""
        return size + 8

    def may_underflow(self, size: int) -> bool:
        """Whether some output's chance may be below 1e-200 without being 0."""
        return False

    def labels(self, output: Output) -> NDArray[np.uint8]:
        return concept(self.data, output) if isinstance(output, int) else as_array(output)


class SoaLearner(BatchLearner):
    def __init__(self, soa: Soa) -> None:
        super().__init__(soa.spaces.data)
        self._soa = soa

    def posterior(self, sample: Sequence[Example]) -> Posterior:
        return {self._soa.run(sample).hypothesis: 1.0}


class Erm(BatchLearner):
    """The first concept with the fewest errors."""

    picks_concepts = True

    def posterior(self, sample: Sequence[Example]) -> Posterior:
        return {int(self._errors(sample).argmin()): 1.0}

    def cost(self, size: int) -> int:
        return size + 64 + len(storage_of(self.data).items) // 64

    def _errors(self, sample: Sequence[Example]) -> NDArray[np.int64]:
        zeros_less_ones = np.zeros(self.data.points, dtype=np.int64)
        for point, label in sample:
            zeros_less_ones[point] += 1 - 2 * label
        return errors(self.data, zeros_less_ones)


class ExponentialMechanism(Erm):
    """Each distinct concept, in proportion to exp(-epsilon * errors / 2)."""

    def __init__(self, data: ConceptClass, epsilon: float) -> None:
        super().__init__(data)
        self.nominal_epsilon: float = epsilon
        self.outputs_per_sample = data.concepts

    def posterior(self, sample: Sequence[Example]) -> Posterior:
        counts = self._errors(sample)[storage_of(self.data).distinct]
        weights = np.exp(-self.nominal_epsilon / 2 * (counts - counts.min()))
        chances = zip(
            storage_of(self.data).distinct.tolist(), (weights / weights.sum()).tolist(), strict=True
        )
        return {row: chance for row, chance in chances if chance > 0}

    def cost(self, size: int) -> int:
        return super().cost(size) + 4 * self.data.concepts

    def may_underflow(self, size: int) -> bool:
        return self.nominal_epsilon * size > 800
