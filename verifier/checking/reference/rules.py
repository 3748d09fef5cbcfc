"""What the checker must know about a question. Each is the `RULES` of the module of its name."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from .fields import RejectedError, fraction, integer, record, require, shown
from .table import Table

# A question about the same matrix, its parameters, a size, a witness and its evidence.
SideClaim = tuple[str, object, int, object, object]


class Rules(ABC):
    """A subclass's docstring defines its quantity, and goes on the page of a bundle.

    It has a method `by_KIND(bound, ..)` for each kind of evidence that no witness is better than
    the bound. The method's other arguments are the keys of that evidence.
    """

    title: str  # as a bundle's claims name it, so it never changes
    rests_on: tuple[str, ...] = ()  # the other questions that its definition uses
    minimises = False  # if so, a witness bounds the value from above, and a refutation from below
    is_whole = True  # or else its values are fractions, written as in "13/8"
    has_one_formula = True  # for each size. Otherwise it has none, or one that a witness fails

    def __init__(self, table: Table, parameters: object, tick: Callable[[], None]) -> None:
        """Long checks call `tick` often, so that the caller can stop them."""
        self.table = table
        self.tick = tick
        self.read_parameters(parameters)

    @classmethod
    def case_of(cls, parameters: object) -> type["Rules"]:
        """Some parameters make the question one with other rules."""
        return cls

    def read_parameters(self, parameters: object) -> None:
        record(parameters, "the parameters")

    def read_bound(self, bound: object, what: str) -> int | Fraction:
        return integer(bound, what) if self.is_whole else fraction(bound, what)

    @abstractmethod
    def witness_size(self, witness: object) -> int | Fraction:
        """The bound that the witness shows."""

    @abstractmethod
    def size_bound(self) -> int | Fraction:
        """The opposite bound that follows from the shape of the matrix alone."""

    def by_size(self, bound: int) -> None:
        given = self.size_bound()
        is_enough = given >= bound if self.minimises else given <= bound
        require(is_enough, f"the matrix's size gives {given}, not {bound}")

    def check_evidence(self, bound: int | Fraction, evidence: dict[str, Any]) -> None:
        kind = evidence["kind"]
        is_plain = type(kind) is str and "_" not in kind
        rule = getattr(self, f"by_{kind.replace('-', '_')}", None) if is_plain else None
        if rule is None:
            raise RejectedError(f"{shown(kind)} is no kind of evidence for this question")
        _, *keys = inspect.signature(rule).parameters
        rule(bound, *record(evidence, "the evidence", "kind", *keys)[1:])

    def needs_refutation(self, witness: Any) -> bool:
        return False

    def shows_witness(self, witness: Any, evidence: object) -> bool:
        """Check evidence that takes the place of a refutation. False if it is of another kind."""
        raise RejectedError("this witness needs no further evidence")

    def side_claims(self, witness: Any) -> Iterable[SideClaim]:
        """What a valid witness claims besides its bound."""
        return ()

    def reduction(self, evidence: dict[str, Any]) -> tuple[Table, str, object, object] | None:
        """Another matrix, question and parameters whose bound is ours too, and its evidence."""
        return None

    @classmethod
    def title_for(cls, parameters: dict[str, Any]) -> str:
        return cls.title

    @classmethod
    def statement(cls, certificate: dict[str, Any], matrix: str) -> str:
        """What an accepted certificate says about the matrix that is so described."""
        lower, upper = certificate["lower"], certificate["upper"]
        given = sorted(certificate["parameters"].items())
        settings = ", ".join(k if v is True else f"{k} {v}" for k, v in given if v)
        name = cls.title_for(certificate["parameters"]) + (f" ({settings})" if settings else "")
        value = lower if lower == upper else f"between {lower} and {upper}"
        return f"The {name} of {matrix} is {value}."


def find_rules(question: object) -> type[Rules] | None:
    name = f"{__package__}.{question}" if type(question) is str else ""
    if re.fullmatch(rf"{__package__}\.[a-z][a-z_]{{0,40}}", name) and find_spec(name):
        return getattr(import_module(name), "RULES", None)
    return None


def rules_of(question: object) -> type[Rules]:
    if (rules := find_rules(question)) is None:
        raise RejectedError(f"the question {shown(question)} is unknown")
    return rules
