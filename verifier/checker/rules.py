"""What the checker must know about a question."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from .fields import RejectedError, record, shown
from .table import Table


class Rules(ABC):
    def __init__(self, table: Table, parameters: object, tick: Callable[[], None]) -> None:
        """Long checks call `tick` often, so that the caller can stop them."""
        self.table = table
        self.tick = tick
        self.read_parameters(parameters)

    def read_parameters(self, parameters: object) -> None:
        record(parameters, "the parameters")

    @abstractmethod
    def witness_size(self, witness: object) -> int:
        """The lower bound that the witness shows."""

    @abstractmethod
    def size_bound(self) -> int:
        """The upper bound that follows from the shape of the matrix alone."""

    def check_upper(self, kind: object, evidence: dict[str, Any], upper: int) -> None:
        """Check evidence of a kind that belongs to this question."""
        raise RejectedError(f"{shown(kind)} is no kind of evidence for this question")
