"""Sample sizes for PAC learning a finite class, and ERM measured against them."""

import math
from array import array
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from verifier.learning.distribution import Distribution
from verifier.learning.intervals import Figure, mean_of
from verifier.learning.outcome import Curve, Outcome, reporting
from verifier.learning.spaces import concept, errors
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.runtime.clock import Deadline

# Epsilon has under 100 digits, so a size has about 200, and as many again guard the ceiling.
_PRECISE = Context(prec=400)


@dataclass(frozen=True)
class ErmSimulation:
    """At `size` examples, how often and how far ERM's risk exceeds the least possible."""

    size: int
    trials: int
    noise: Fraction
    failure_rate: Figure
    excess_risk: Figure


@dataclass(frozen=True, kw_only=True)
class PacResult(Outcome):
    concepts: int
    epsilon: Fraction
    delta: Fraction
    chebyshev: int
    hoeffding: int
    erm: int
    simulation: ErmSimulation | None = None
    curve: Curve | None = field(default=None, repr=False)


def sample_sizes(data: ConceptClass, epsilon: Fraction, delta: Fraction) -> PacResult:
    ratio = 2 * data.concepts / delta
    logarithm = Fraction(_PRECISE.divide(Decimal(ratio.numerator), ratio.denominator).ln(_PRECISE))
    return PacResult(
        concepts=data.concepts,
        epsilon=epsilon,
        delta=delta,
        chebyshev=math.ceil(data.concepts / (delta * epsilon**2)),
        hoeffding=math.ceil(logarithm / (2 * epsilon**2)),
        erm=math.ceil(2 * logarithm / epsilon**2),
        _data=data,
    )


class ErmTrials:
    """The target's labels are flipped with probability `noise`. Ties go to the first row."""

    def __init__(
        self,
        data: ConceptClass,
        points: Distribution,
        target: int | None,
        noise: Fraction,
        rng: np.random.Generator,
    ) -> None:
        self._data, self._points, self._noise, self._rng = data, points, noise, rng
        self._targets = storage_of(data).distinct if target is None else np.array([target])

    def excess_risk(self, size: int) -> Fraction:
        data, rng = self._data, self._rng
        target = concept(data, int(rng.choice(self._targets)))
        seen = np.zeros(data.points, dtype=np.int64)
        support = self._points.support
        seen[support] = rng.multinomial(size, self._points.probabilities[support])
        margin = seen - 2 * rng.binomial(seen, float(self._noise))
        chosen = int(errors(data, np.where(target, -margin, margin)).argmin())
        return (1 - 2 * self._noise) * self._points.mass(concept(data, chosen) != target)

    def measure(self, bounds: PacResult, size: int, trials: int, deadline: Deadline) -> PacResult:
        sizes = sorted({size >> halvings for halvings in range(size.bit_length())})
        records = array("d")  # by trial and then by size: whether ERM failed, and by how much

        def result() -> PacResult:
            if not records:
                return bounds
            table = np.array(records).reshape(-1, len(sizes), 2)
            failures, excess = (mean_of(column.tolist()) for column in table[:, -1].T)
            rates, risks = table.mean(axis=0).T.tolist()
            return replace(
                bounds,
                simulation=ErmSimulation(size, len(table), self._noise, failures, excess),
                curve={
                    "sample size": list(sizes),
                    "failure rate": rates,
                    "mean excess risk": risks,
                },
            )

        def trial(examples: int) -> tuple[float, float]:
            deadline.tick()
            risk = self.excess_risk(examples)
            return risk > bounds.epsilon, float(risk)

        with reporting(result):
            for _ in range(trials):
                records.extend([figure for examples in sizes for figure in trial(examples)])
        return result()
