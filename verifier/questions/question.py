"""What the engines and the driver need to know about a question."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar, Protocol

from concept_encodings import Instance
from verifier.checker import Table
from verifier.concept_class import ConceptClass
from verifier.result import Json


@dataclass(frozen=True)
class Found:
    """A witness, not yet checked."""

    witness: Json


@dataclass(frozen=True)
class Ceiling:
    """No witness is larger than `upper`. Evidence is written only if it is called for."""

    upper: int
    reason: str
    evidence: Callable[[], Json] | None = None


@dataclass(frozen=True)
class Resources:
    memo_bytes: int
    proof_bytes: int  # 0 if no evidence will be called for
    threads: int
    seed: int
    symmetry: bool = True


class KernelSearch(Protocol):
    def decide(
        self, size: int, budget: int | None, tick: Callable[[], None]
    ) -> Found | Ceiling | None:
        """Is there a witness of this size? None if the budget of work runs out first."""


class Question(ABC):
    name: ClassVar[str]
    engines: ClassVar[tuple[str, ...]] = ("search", "sat", "ilp")  # the first is `auto`
    prover: ClassVar[str] = "search"  # writes the evidence when the engine has none
    proved_by_default: ClassVar[bool] = False
    presolve_is_close: ClassVar[bool] = False  # so that the search does best to start from above

    def __init__(self, data: ConceptClass, parameters: Json | None = None) -> None:
        self.data = data
        self.parameters = parameters or {}

    @property
    def table(self) -> Table:
        return self.data._table

    @property
    def instance(self) -> Instance:
        return Instance(self.data._sets, self.data.points, self.parameters)

    @abstractmethod
    def smallest_witness(self) -> Json:
        """One that exists in every class."""

    def presolve(self, tick: Callable[[], None]) -> Iterable[Found | Ceiling]:
        """Cheap bounds that all engines share."""
        return ()

    def kernel_search(self, resources: Resources) -> KernelSearch:
        raise NotImplementedError(f"{self.name} does not list search among its engines")
