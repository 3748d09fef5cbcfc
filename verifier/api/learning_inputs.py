"""Turns what users pass to `verifier.learn` into what the algorithms take."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from verifier.api.reading import read
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.question import Question
from verifier.engines.result import Interrupted, Result
from verifier.formats.pairs import read_examples, read_weights
from verifier.learning.distribution import Distribution
from verifier.learning.outcome import Example, Unstarted, reporting
from verifier.learning.randomized import RandomizedSoa
from verifier.learning.secret_examples import read_secret_examples
from verifier.learning.spaces import VersionSpaces
from verifier.model.concept_class import concept_name, point_name, storage_of
from verifier.model.names import Directory, Member
from verifier.questions.ldim import Ldim
from verifier.questions.randomized import Randomized
from verifier.runtime.arguments import Epsilon, exact_fraction, require_seed
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import InputError, OutOfTimeError, TooLargeError
from verifier.runtime.files import PathLike, display_name, read_bytes

Number = Epsilon
Examples = PathLike | Iterable[tuple[Member, int]]
Weights = PathLike | Mapping[Member, Number] | Mapping[int, Number] | Mapping[str, Number]


class Setting:
    """A class and a deadline."""

    def __init__(self, data: object, time_limit: float | None) -> None:
        self.deadline = Deadline.after(time_limit)
        self.data = read(data, time_limit=self.deadline.seconds())
        self.unstarted: Unstarted | None = None

    @cached_property
    def points(self) -> Directory:
        return Directory(self.data.point_names, self.data.points, "point")

    @cached_property
    def concepts(self) -> Directory:
        return Directory(self.data.concept_names, self.data.rows, "concept")

    def spaces(self) -> VersionSpaces:
        """Starts from the certified dimension and tree."""
        result = self._certified(Ldim(self.data), "Ldim", self._note)
        return VersionSpaces(self.data, result.lower, result.witness, self.deadline)

    def randomized(self, spaces: VersionSpaces) -> RandomizedSoa:
        result = self._certified(Randomized(self.data), "the randomized dimension", lambda _: None)
        return RandomizedSoa(spaces, result)

    def _certified(self, question: Question, name: str, note: Callable[[Result], None]) -> Result:
        try:
            result = answer(question, Options(prove=True), self.deadline)
        except Interrupted as interruption:
            note(interruption.result)
            raise
        note(result)
        if result.stopped is not None:
            error = OutOfTimeError if result.stopped == "time" else TooLargeError
            cause = "".join(f" ({note})" for note in result.notes if result.stopped == "memory")
            raise error(
                f"the {result.stopped} limit was reached{cause} before {name} was "
                f"certified; it is between {result.lower} and {result.upper}"
            )
        return result

    def target(self, concept: Member | None) -> int | None:
        return None if concept is None else self.concepts.number(concept)

    def examples(self, examples: Examples) -> list[Example]:
        """One example or more, whether or not a concept fits them."""
        if not (stream := self._read(examples)[0]):
            raise InputError("there are no examples")
        return stream

    def secret_examples(self, examples: Examples) -> list[Example]:
        """An error tells only that they are unusable, and carries no line, cell or cause."""
        place = ""
        if isinstance(examples, str | os.PathLike):
            place = f"{display_name(examples)}: "
            if examples != "-" and (not os.access(examples, os.R_OK) or Path(examples).is_dir()):
                raise InputError(f"{place}there is no such file that can be read")
        with suppress(InputError):
            if not isinstance(examples, str | os.PathLike):
                return self.examples(examples)
            if found := read_secret_examples(read_bytes(examples), self.points):
                return found
        raise InputError(
            f"{place}the examples must be one or more pairs of a point of the class and a label. "
            "The fault is not shown, as they are private; `verifier learn agnostic` would show it"
        )

    def stream(self, examples: Examples) -> tuple[VersionSpaces, list[Example]]:
        """Examples that some concept fits."""
        stream, file, lines = self._read(examples)
        spaces = self.spaces()
        space = spaces.whole
        for number, (point, label) in enumerate(stream, 1):
            if not (space := spaces.side(space, point, label)):
                place = f"{file}, line {lines[number - 1]}: " if lines else ""
                raise InputError(
                    f"{place}no concept fits the stream once example {number} gives the point "
                    f"{point_name(self.data, point)!r} the label {label}"
                )
        return spaces, stream

    def distribution(self, weights: Weights | None) -> Distribution:
        given = None if weights is None else self._weights(weights, self.points)
        return Distribution(self.data.points, given)

    def prior(self, weights: Weights) -> Distribution:
        """Equal rows pool their weights at the first of them."""
        firsts = {
            storage_of(self.data).sets[row]: row for row in storage_of(self.data).distinct.tolist()
        }
        pooled = dict.fromkeys(firsts.values(), Fraction(0))
        for row, weight in self._weights(weights, self.concepts).items():
            pooled[firsts[storage_of(self.data).sets[row]]] += weight
        for row, weight in pooled.items():
            if not weight:
                name = concept_name(self.data, row)
                raise InputError(f"the prior must give every concept a weight; {name!r} has none")
        return Distribution(self.data.rows, pooled)

    def _read(self, examples: Examples) -> tuple[list[Example], str, list[int]]:
        """Also the file and the line of each, if they come from one."""
        if not isinstance(examples, str | os.PathLike):
            return [self._example(example) for example in examples], "", []
        rows = read_examples(examples, self.points, self.deadline)
        return [row[1:] for row in rows], display_name(examples), [row[0] for row in rows]

    def _note(self, ldim: Result) -> None:
        self.unstarted = Unstarted(
            ldim_lower=ldim.lower,
            ldim_upper=ldim.upper,
            certified=not ldim.stopped,
            _data=self.data,
        )

    def _example(self, example: Any) -> Example:
        is_sequence = isinstance(example, Iterable) and not isinstance(example, str)
        if not is_sequence or len(pair := tuple(example)) != 2:
            raise InputError(f"an example is a point and a label, not {example!r}")
        point, label = pair
        if label not in (0, 1):
            raise InputError(f"a label must be 0 or 1, not {label!r}")
        return self.points.number(point), int(label)

    def _weights(self, weights: Weights, names: Directory) -> dict[int, Fraction]:
        if isinstance(weights, str | os.PathLike):
            return read_weights(weights, names, self.deadline)
        if not hasattr(weights, "items"):
            raise InputError(f"weights are a file's path, or a mapping from {names.what}s")
        found = {names.number(name): exact_fraction(w, "a weight") for name, w in weights.items()}
        if len(found) < len(weights):
            raise InputError(f"a {names.what} has two weights")
        if any(weight < 0 for weight in found.values()):
            raise InputError("a weight must not be negative")
        return found


@contextmanager
def opened(data: object, time_limit: float | None) -> Iterator[Setting]:
    """A run that is stopped before it has figures of its own still tells what it knows of Ldim."""
    setting = Setting(data, time_limit)
    with reporting(lambda: setting.unstarted):
        yield setting


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(require_seed(seed))


def below(limit: Fraction | int, value: Number, name: str, *, zero: bool = False) -> Fraction:
    """A number above 0, or 0 itself where that is allowed, and below the limit."""
    number = exact_fraction(value, name)
    if not 0 <= number < limit or not (number or zero):
        least = "0 or more" if zero else "above 0"
        raise InputError(f"{name} must be {least} and below {limit}, not {value}")
    return number
