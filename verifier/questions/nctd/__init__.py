"""The no-clash teaching dimension: no two concepts may each fit the other's sample."""

from collections.abc import Iterator

from verifier.engines import tuning
from verifier.engines.findings import Found, Refuted
from verifier.engines.question import Parameter, Resources, Tick
from verifier.engines.search import memo_bytes
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.questions.nctd.engine import NctdEngine
from verifier.questions.teaching import SampleQuestion, SampleSearch


class Nctd(SampleQuestion):
    name = "nctd"
    witness_phrase = "a sample of at most {} for each concept, with no clash"
    engines = {"sat": NctdEngine, "ilp": NctdEngine}
    takes = (Parameter("positive", "A sample lies inside its concept.", is_switch=True),)
    variants = {"positive_nctd": {"positive": True}}

    def __init__(self, original: ConceptClass, dual: bool = False, positive: bool = False) -> None:
        super().__init__(original, dual)
        self.parameters = {"positive": True} if positive else {}
        self.heading = f"{'Positive no' if positive else 'No'}-clash teaching dimension"

    def presolve(self, tick: Tick) -> Iterator[Found | Refuted]:
        tick()
        yield self._counting_bound(tick)
        if self.parameters:
            return
        # The samples of recursive teaching never clash: the later concept fails the earlier one's.
        search = SampleSearch(self.data, Resources(memo_bytes(), 0, 1, 0), recursive=True)
        for size in range(self.data.points + 1):
            if isinstance(found := search.decide(size, tuning.NoClash.WORK_PER_SIZE, tick), Found):
                yield found
                return

    def _counting_bound(self, tick: Tick) -> Refuted:
        """Each pair of concepts that differ at one point only needs that point in a sample.
        SAT solvers are poor at this count. Concepts with few such neighbours are peeled off."""
        concepts = {
            storage_of(self.data).sets[row]: row for row in storage_of(self.data).distinct.tolist()
        }
        neighbours: dict[int, set[int]] = {row: set() for row in concepts.values()}
        sizes = {len(held) for held in concepts}
        for held, row in concepts.items():
            tick()
            for i in range(len(held) if len(held) - 1 in sizes else 0):
                if (other := concepts.get(held[:i] + held[i + 1 :])) is not None:
                    neighbours[row].add(other)
                    neighbours[other].add(row)
        lower, subclass = 0, []
        while neighbours:
            tick()
            ends = sum(map(len, neighbours.values()))
            if (needed := -(-ends // (2 * len(neighbours)))) > lower:
                lower, subclass = needed, list(neighbours)
            kept = {row for row, near in neighbours.items() if len(near) > lower}
            if len(kept) == len(neighbours):
                break
            neighbours = {row: neighbours[row] & kept for row in kept}
        reason = "many pairs of concepts differ at one point only"
        return Refuted(lower, reason, lambda: {"kind": "neighbours", "concepts": sorted(subclass)})


QUESTION = Nctd
