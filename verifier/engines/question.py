"""The declaration of a question: all that the commands, the API and the engines know of it.

Its formulas and circuits are in the module of its name in `concept_encodings`, and its rules in
the checker.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Protocol

from concept_encodings import Instance
from verifier.checking.reference import Checker, Value, rules_for, rules_of
from verifier.checking.tables import table_of
from verifier.engines import tuning
from verifier.engines.bounds import Bounds, Progress
from verifier.engines.findings import Found, Refuted
from verifier.engines.formulas import rebuild_clauses
from verifier.engines.options import Options
from verifier.engines.result import Result
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.model.labelled import flags_of, needs_bits
from verifier.render.text import list_lines, read_as
from verifier.render.views import View
from verifier.runtime.clock import NEVER, Deadline
from verifier.runtime.errors import InputError
from verifier.runtime.plain import Json

Tick = Callable[[], None]


@dataclass(frozen=True)
class Parameter:
    """A flag of the command, and a keyword of the function and of the question's constructor."""

    name: str
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    default: str | None = None
    required: bool = False
    is_list: bool = False  # of the names of points or concepts
    is_switch: bool = False
    is_count: bool = False
    in_formulas: bool = True


@dataclass(frozen=True)
class Resources:
    memo_bytes: int
    proof_bytes: int  # 0 if no evidence will be called for
    threads: int
    seed: int
    symmetry: bool = True


class KernelSearch(Protocol):
    def decide(self, size: int, budget: int | None, tick: Tick) -> Found | Refuted | None:
        """Is there a witness as good as this size? None if the budget of work runs out first."""


class Engine(Protocol):
    def close_bounds(self) -> None: ...


class Prover(Engine, Protocol):
    def decide(self, size: int) -> Found | Refuted | None: ...


class Question(ABC):
    name: ClassVar[str]
    heading: str  # filled in with the parameters
    witness_phrase: ClassVar[str]  # filled in with the size
    takes: ClassVar[tuple[Parameter, ...]] = ()
    variants: ClassVar[Mapping[str, Json]] = {}  # other names, and the parameters that they fix
    reported: ClassVar[tuple[str, ...]] = ()  # what `report` shows without --all
    engines: ClassVar[Mapping[str, Callable[[Any, Bounds, Options], Engine]]]  # the first is `auto`
    own_solver: ClassVar[str | None] = None  # what its `ilp` engine runs on, unless told otherwise
    proved_by_default: ClassVar[bool] = False  # whatever it costs; the others have a budget
    presolve_is_close: ClassVar[bool] = False  # so that the search does best to start from there
    needs_bits: ClassVar[bool] = True  # in its cells
    pace: ClassVar[tuning.Pace] = tuning.RESTARTING
    result_type: ClassVar[type[Result]] = Result

    def __init__(self, original: ConceptClass, dual: bool = False) -> None:
        if flags_of(original) and self.needs_bits:
            raise InputError(needs_bits("this"))
        self.original = original
        self.dual = dual
        self.parameters: Json = {}  # as a certificate states them
        self.extras: Json = {}  # the fields that `result_type` adds

    @classmethod
    def case_of(cls, data: ConceptClass, parameters: Json) -> type["Question"]:
        """Some classes and parameters make it a question with other engines."""
        if flags_of(data):
            raise InputError(needs_bits(cls.name.replace("_", "-")))
        return cls

    @cached_property
    def data(self) -> ConceptClass:
        """The class asked about."""
        return self.original.dual() if self.dual else self.original

    @property
    def title(self) -> str:
        return self.heading.format(**self.parameters) + (" of the dual" if self.dual else "")

    @property
    def label(self) -> str:
        """How an error names it."""
        return self.name + " with --errors" * ("errors" in self.parameters)

    @property
    def instance(self) -> Instance:
        return Instance(storage_of(self.data).sets, self.data.points, self.parameters)

    def checker(self, tick: Tick = NEVER.tick) -> Checker:
        return Checker(table_of(self.data), self.name, self.parameters, rebuild_clauses, tick)

    @property
    def minimises(self) -> bool:
        """Then a witness bounds the value from above, and a refutation from below."""
        return rules_of(self.name).minimises

    @property
    def prover(self) -> str | None:
        """The engine that writes the evidence when another has none."""
        return next(iter(self.engines))

    def number(self, value: Value) -> Value:
        return value if rules_of(self.name).is_whole else Fraction(value)

    def size_for(self, at_least: int) -> int:
        """The size of witness whose existence decides whether the value is `at_least` or more."""
        return at_least - self.minimises

    def require_formula(self) -> None:
        if not rules_for(self.name, self.parameters).has_one_formula:
            raise InputError(f"{self.label} has no encoding, as no one formula decides it")

    def bounds(self, at_least: int | None, deadline: Deadline, progress: Progress | None) -> Bounds:
        return Bounds(self.checker, self.first_witness(), at_least, deadline, progress)

    def result(self, **found: Any) -> Result:
        """Adds what is known of the question and the class to what a run found."""
        return self.result_type(
            question=self.name,
            dual=self.dual,
            parameters=self.parameters,
            rows=self.data.rows,
            concepts=self.data.concepts,
            points=self.data.points,
            read_as=read_as(self.original),
            _question=self,
            **found,
            **self.extras,
        )

    @abstractmethod
    def first_witness(self) -> Json:
        """One that every class has, found at no cost."""

    @abstractmethod
    def view(self, witness: Json) -> View:
        """What a picture of the witness shows."""

    def part_of_tree(self, witness: Json, levels: int | None, path: str) -> View:
        raise InputError("--levels and --subtree apply to trees only")

    def witness_lines(self, witness: Json) -> Iterable[str]:
        return list_lines(witness, self.data)

    def remarks(self, result: Result) -> Iterable[str]:
        return ()

    def annotate(self, deadline: Deadline) -> None:
        """Fill in `extras`, before the engine takes the time that is left."""
        return

    def presolve(self, tick: Tick) -> Iterable[Found | Refuted]:
        """Cheap bounds that all engines share."""
        return ()

    def engine(self, bounds: Bounds, options: Options) -> Engine:
        return self.engines[options.engine](self, bounds, options)

    def kernel_search(self, resources: Resources) -> KernelSearch:
        raise NotImplementedError(f"{self.name} does not list search among its engines")

    def witness_evidence(self, bounds: Bounds, options: Options) -> Json:
        raise NotImplementedError(f"a witness of {self.name} needs no refutation")

    def lines_used(self, witness: Json, size: int) -> tuple[Iterable[int], Iterable[int]]:
        """The concepts and the points of a part of the witness that has just this size."""
        spare = len(witness["points"]) - size
        return witness["concepts"][: -spare or None], witness["points"][:size]
