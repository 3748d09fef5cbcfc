"""The optimal randomized learner of Filmus, Hanneke, Mehalel and Moran, and its adversary.

R is the randomized Littlestone dimension. The learner says 1 with the chance that makes both labels
equally costly, counting R of what each leaves. So it never expects more than R mistakes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import accumulate

import numpy as np

from verifier.engines.question import Resources
from verifier.engines.result import Result
from verifier.engines.search import memo_bytes
from verifier.learning.adversary import OnlineLearner, Voting, player_for
from verifier.learning.outcome import Curve, Example, Outcome, reporting
from verifier.learning.spaces import Space, VersionSpaces, first_row
from verifier.model.concept_class import storage_of
from verifier.model.names import as_cell
from verifier.questions.games.search import GameSearch, zero_one_board
from verifier.runtime.arguments import exact_fraction
from verifier.runtime.errors import InputError


class RandomizedSoa:
    def __init__(self, spaces: VersionSpaces, certified: Result) -> None:
        self.spaces, self.nodes = spaces, certified.witness["nodes"]
        self.bound: Fraction = Fraction(certified.lower)
        resources = Resources(memo_bytes(), proof_bytes=0, threads=1, seed=0)
        self._search = GameSearch(zero_one_board(spaces.data, 0), "RANDOMIZED", resources)
        self.value = cache(self._value)

    def chance_of_one(self, space: Space, point: int) -> Fraction:
        zero, one = (self.spaces.side(space, point, label) for label in (0, 1))
        if not (zero and one):
            return Fraction(bool(one))
        return min(Fraction(1), max(Fraction(0), (1 + self.value(one) - self.value(zero)) / 2))

    def _value(self, space: Space) -> Fraction:
        places = np.flatnonzero(
            np.isin(storage_of(self.spaces.data).distinct, self.spaces.rows(space))
        )
        return Fraction(self._search.narrow(-1, None, self.spaces.tick, places.tolist())[0])


@dataclass(frozen=True, kw_only=True)
class RandomizedResult(Outcome):
    """`chances` has, for each example, the chance of a mistake on it."""

    ldim: int
    randomized: Fraction
    learner: str
    adversary: bool
    examples: tuple[Example, ...] = field(repr=False)
    chances: tuple[Fraction, ...] = field(repr=False)
    expected_mistakes: Fraction
    concept: int
    holds: bool | None
    curve: Curve = field(repr=False)


class _Play:
    def __init__(self, soa: RandomizedSoa, learner: str | OnlineLearner, adversary: bool) -> None:
        self._soa, self._learner, self._adversary = soa, learner, adversary
        self._is_optimal = learner == "soa"
        self._player = (
            Voting(soa.spaces, soa.chance_of_one)
            if self._is_optimal
            else player_for(soa.spaces, learner)[0]
        )
        self._rounds: list[tuple[Example, Fraction, Space]] = []

    @property
    def space(self) -> Space:
        return self._rounds[-1][2] if self._rounds else self._soa.spaces.whole

    def ask(self, point: int) -> Fraction:
        self._soa.spaces.tick()
        said = self._player.predict(point)
        is_exact = isinstance(said, Fraction)  # ours may have more digits than a user may type
        chance = Fraction(said) if is_exact else exact_fraction(as_cell(said), "a prediction")
        if not 0 <= chance <= 1:
            raise InputError(f"the learner must predict a chance from 0 to 1, not {said!r}")
        return chance

    def tell(self, point: int, label: int, chance_of_one: Fraction) -> None:
        left = self._soa.spaces.side(self.space, point, label)
        self._rounds.append(((point, label), abs(label - chance_of_one), left))
        self._player.update(point, label)

    def result(self) -> RandomizedResult:
        soa, learner = self._soa, self._learner
        chances = tuple(chance for _, chance, _ in self._rounds)
        so_far = list(accumulate(chances, initial=Fraction(0)))
        is_too_good = self._adversary and so_far[-1] < soa.bound
        return RandomizedResult(
            ldim=soa.spaces.ldim,
            randomized=soa.bound,
            learner=learner if isinstance(learner, str) else type(learner).__name__,
            adversary=self._adversary,
            examples=tuple(example for example, _, _ in self._rounds),
            chances=chances,
            expected_mistakes=so_far[-1],
            concept=first_row(self.space),
            holds=not (is_too_good or (self._is_optimal and so_far[-1] > soa.bound)),
            curve={
                "examples": list(range(len(so_far))),
                "expected mistakes": [*map(float, so_far)],
            },
            _data=soa.spaces.data,
        )

    def unfinished(self) -> RandomizedResult:
        return replace(self.result(), holds=None)


def run_randomized(soa: RandomizedSoa, examples: Sequence[Example]) -> RandomizedResult:
    play = _Play(soa, "soa", adversary=False)
    with reporting(play.unfinished):
        for point, label in examples:
            play.tell(point, label, play.ask(point))
    return play.result()


def play_randomized(soa: RandomizedSoa, learner: str | OnlineLearner) -> RandomizedResult:
    """Walks the certified tree, each time to the label that costs more now and later. The two
    costs average R, so the larger is at least that."""
    play, node = _Play(soa, learner, adversary=True), 0 if soa.nodes else None
    with reporting(play.unfinished):
        while node is not None:
            point, *below = soa.nodes[node]
            chance = play.ask(point)
            zero, one = (soa.value(soa.spaces.side(play.space, point, y)) for y in (0, 1))
            play.tell(point, label := int(1 - chance + one > chance + zero), chance)
            node = below[label]
    return play.result()
