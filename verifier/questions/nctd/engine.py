"""The engines for nctd: weighted counting, and then one formula for each size."""

from functools import cached_property, partial

import numpy as np

from verifier.engines import tuning
from verifier.engines.findings import Found, Refuted
from verifier.engines.formula_engine import FormulaEngine
from verifier.model.concept_class import storage_of
from verifier.questions.nctd import symmetric
from verifier.questions.nctd.weights import Bits, weighted_pairs
from verifier.runtime.jobs.worker import in_worker
from verifier.solvers.registry import DEFAULTS


def _refutation(lower: int, pairs: list[list[int]]) -> Refuted:
    reason = "smaller samples cannot serve all pairs of concepts, by a weighted count"
    return Refuted(lower, reason, lambda: {"kind": "weighted-pairs", "pairs": pairs})


class NctdEngine(FormulaEngine):
    def close_bounds(self) -> None:
        data = self.question.data
        if not self.bounds.settled and data.rows * data.points <= tuning.NoClash.MOST_CELLS:
            self._count()
            is_default = self.options.solver == DEFAULTS["sat"] and self.options.encoding is None
            if is_default and not self.question.parameters:  # a symmetry may flip a label
                self._try_symmetries()
        super().close_bounds()

    @cached_property
    def _columns(self) -> tuple[Bits, list[int]]:
        """The distinct concepts on one point from each group of equal or opposite columns that
        are not constant, and those points."""
        data = self.question.data
        matrix = data.to_array()[storage_of(data).distinct].astype(bool)
        kinds, points = np.unique(matrix ^ matrix[0], axis=1, return_index=True)
        points = np.sort(points[kinds.any(axis=0)])
        return np.ascontiguousarray(matrix[:, points]), points.tolist()

    def _count(self) -> None:
        bounds, rows = self.bounds, storage_of(self.question.data).distinct.tolist()
        while not bounds.settled:
            size = bounds.lower if bounds.at_least is None else bounds.next_size
            if size >= len(self._columns[1]):
                return
            if (pairs := weighted_pairs(self._columns[0], size, bounds.tick)) is None:
                return
            bounds.record(_refutation(size + 1, [[rows[h], rows[g], w] for h, g, w in pairs]))

    def _try_symmetries(self) -> None:
        bounds, (matrix, points) = self.bounds, self._columns
        symmetries = [] if bounds.settled else symmetric.generators(matrix, bounds.tick)
        while symmetries and not bounds.settled:
            size = bounds.next_size
            job = partial(symmetric.symmetric_samples, matrix, symmetries, size, self.options.seed)
            if (samples := in_worker(job, bounds.tick)) is None:
                return
            rows = zip(storage_of(self.question.data).distinct.tolist(), samples, strict=True)
            witness = {"samples": [[row, [points[x] for x in sample]] for row, sample in rows]}
            bounds.record(Found(witness), asked=size)
