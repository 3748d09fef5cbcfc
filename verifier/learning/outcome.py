"""What every learning experiment returns, and what it leaves if it is stopped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from verifier.model.concept_class import ConceptClass
from verifier.runtime.clock import TIME_IS_UP
from verifier.runtime.errors import LimitError, OutOfTimeError, Overtime
from verifier.runtime.plain import Json, public_fields

Example = tuple[int, int]  # a point and its label
Curve = dict[str, list[float]]  # the first column is the horizontal axis


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """`stopped` is `time`, `memory` or `interrupt` if these are only the figures so far."""

    stopped: str | None = None
    _data: ConceptClass = field(repr=False, compare=False)

    @property
    def _breaks_theory(self) -> bool:
        return getattr(self, "holds", None) is False

    def to_json(self) -> Json:
        """The object that `--json` prints."""
        return public_fields(self)


@dataclass(frozen=True, kw_only=True)
class Unstarted(Outcome):
    """All that is known before an experiment has a figure of its own."""

    ldim_lower: int
    ldim_upper: int
    certified: bool


@contextmanager
def reporting(so_far: Callable[[], Outcome | None]) -> Iterator[None]:
    """A limit or Ctrl-C leaves with the figures so far as its `partial`. The innermost win.

    Ctrl-C can come between any two statements, so `so_far` should read only records that are
    added in one step. It runs after the limit, so it must be quick.
    """
    try:
        yield
    except Overtime:
        late = OutOfTimeError(TIME_IS_UP)
        _attach(late, so_far())
        raise late from None
    except (LimitError, KeyboardInterrupt) as error:
        if partial_of(error) is None:
            _attach(error, so_far())
        raise


def partial_of(error: BaseException) -> Outcome | None:
    return getattr(error, "partial", None)


def _attach(error: BaseException, result: Outcome | None) -> None:
    if result is not None:
        # A bound that has held so far may yet fail.
        unsettled: Json = {"holds": None} if getattr(result, "holds", None) else {}
        result = replace(result, stopped=getattr(error, "reason", "interrupt"), **unsettled)
    vars(error)["partial"] = result
