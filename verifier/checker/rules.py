"""What the checker must know about a question."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

from .fields import RejectedError, record, shown
from .table import Table

# A question about the same matrix, its parameters, a size, a witness and its evidence.
SideClaim = tuple[str, object, int, object, object]


class Rules(ABC):
    minimises = False  # if so, a witness bounds the value from above, and a refutation from below
    has_one_formula = True  # or else its formula says that a given witness fails

    def __init__(self, table: Table, parameters: object, tick: Callable[[], None]) -> None:
        """Long checks call `tick` often, so that the caller can stop them."""
        self.table = table
        self.tick = tick
        self.read_parameters(parameters)

    def read_parameters(self, parameters: object) -> None:
        record(parameters, "the parameters")

    @abstractmethod
    def witness_size(self, witness: object) -> int:
        """The bound that the witness shows."""

    @abstractmethod
    def size_bound(self) -> int:
        """The opposite bound that follows from the shape of the matrix alone."""

    def needs_refutation(self, witness: Any) -> bool:
        return False

    def shows_witness(self, witness: Any, evidence: object) -> bool:
        """Check evidence that takes the place of a refutation. False if it is of another kind."""
        return False

    def side_claims(self, witness: Any) -> Iterable[SideClaim]:
        """What a valid witness claims besides its bound."""
        return ()

    def reduction(self, evidence: dict[str, Any]) -> tuple[Table, str, object, object] | None:
        """Another matrix, question and parameters whose bound is ours too, and its evidence."""
        return None

    def check_upper(self, kind: object, evidence: dict[str, Any], upper: int) -> None:
        """Check evidence of a kind that belongs to this question."""
        raise RejectedError(f"{shown(kind)} is no kind of evidence for this question")

    def check_lower(self, kind: object, evidence: dict[str, Any], lower: int) -> None:
        raise RejectedError(f"{shown(kind)} is no kind of evidence for this question")
