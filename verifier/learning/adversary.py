"""Playing a shattered tree against an online learner."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from verifier.learning.outcome import Example, Outcome, reporting
from verifier.learning.spaces import Space, VersionSpaces, first_row
from verifier.runtime.errors import InputError


class OnlineLearner(Protocol):
    """Points are column numbers. Each `predict` is followed by `update` with the true label.

    Against the randomized adversary, a prediction is the chance of saying 1.
    """

    def predict(self, point: int) -> float | Fraction: ...

    def update(self, point: int, label: int) -> None: ...


class Voting:
    """Predicts by a rule on the concepts that fit every example so far."""

    def __init__(self, spaces: VersionSpaces, rule: Callable[[Space, int], int | Fraction]) -> None:
        self._spaces, self._rule, self._space = spaces, rule, spaces.whole

    def predict(self, point: int) -> int | Fraction:
        return self._rule(self._space, point)

    def update(self, point: int, label: int) -> None:
        self._space = self._spaces.side(self._space, point, label)


def player_for(
    spaces: VersionSpaces, name: str | OnlineLearner
) -> tuple[OnlineLearner, int | None]:
    """The learner, and if it is ours, the most mistakes that it can make on any stream."""
    if not isinstance(name, str):
        if not (hasattr(name, "predict") and hasattr(name, "update")):
            raise InputError("a learner needs the methods predict(point) and update(point, label)")
        return name, None

    def halving(space: Space, point: int) -> int:
        return 2 * spaces.side(space, point, 1).bit_count() >= space.bit_count()

    def first_concept(space: Space, point: int) -> int:
        return spaces.side(space, point, 1) >> first_row(space) & 1

    concepts = spaces.data.concepts
    rules: dict[str, tuple[Callable[[Space, int], int], int]] = {
        "soa": (lambda space, point: spaces.hypothesis(space)[point], spaces.ldim),
        "halving": (halving, concepts.bit_length() - 1),
        "erm": (first_concept, concepts - 1),
    }
    if name not in rules:
        raise InputError(f"the learner {name!r} is unknown; choose from {', '.join(rules)}")
    rule, bound = rules[name]
    return Voting(spaces, rule), bound


@dataclass(frozen=True, kw_only=True)
class AdversaryResult(Outcome):
    ldim: int
    learner: str
    mistakes: int
    mistake_bound: int | None
    examples: tuple[Example, ...]
    concept: int | None
    holds: bool | None


def play_tree(spaces: VersionSpaces, learner: str | OnlineLearner) -> AdversaryResult:
    player, bound = player_for(spaces, learner)
    node = spaces.tree
    examples: list[Example] = []

    def result(concept: int | None = None, holds: bool | None = None) -> AdversaryResult:
        return AdversaryResult(
            ldim=spaces.ldim,
            learner=learner if isinstance(learner, str) else type(learner).__name__,
            mistakes=len(examples),
            mistake_bound=bound,
            examples=tuple(examples),
            concept=concept,
            holds=holds,
            _data=spaces.data,
        )

    with reporting(result):
        while "point" in node:
            spaces.tick()
            prediction = player.predict(node["point"])
            if prediction not in (0, 1):
                raise InputError(f"the learner must predict 0 or 1, not {prediction!r}")
            examples.append((node["point"], 1 - int(prediction)))
            player.update(*examples[-1])
            node = node[str(examples[-1][1])]
    return result(node["concept"], len(examples) == spaces.ldim and spaces.fitting(examples) != 0)
