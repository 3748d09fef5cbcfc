"""The recursive teaching dimension: a concept need only be told from those not yet taught."""

from typing import Any

from verifier.engines.question import KernelSearch, Resources
from verifier.questions.teaching import SampleQuestion, SampleSearch


class Rtd(SampleQuestion):
    name = "rtd"
    heading = "Recursive teaching dimension"
    witness_phrase = "in turn, a sample of at most {} for each concept, which no later one fits"

    def kernel_search(self, resources: Resources) -> KernelSearch:
        return SampleSearch(self.data, resources, recursive=True)

    def shown_first(self, samples: list[Any]) -> list[Any]:
        return samples  # the order is part of the witness


QUESTION = Rtd
