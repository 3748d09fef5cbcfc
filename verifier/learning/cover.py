"""The online Sauer-Shelah-Perles lemma.

An expert is a set of at most Ldim rounds. It runs the SOA, contradicts it in those rounds,
and takes its own answers for the labels.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product

from verifier.learning.outcome import Example, Outcome, reporting
from verifier.learning.soa import Soa
from verifier.learning.spaces import VersionSpaces
from verifier.model.concept_class import storage_of
from verifier.runtime.errors import TooLargeError

_QUICK_STEPS = 3_000_000
_MAX_STEPS = 10**12
_MAX_LISTED = 1_000_000


@dataclass(frozen=True, kw_only=True)
class CoverResult(Outcome):
    ldim: int
    length: int
    experts: int
    listed: tuple[tuple[int, ...], ...] | None = field(repr=False)
    expert: tuple[int, ...] | None
    sequences_verified: int | None
    uncovered: tuple[Example, ...] | None
    holds: bool | None


def count_experts(length: int, flips: int) -> int:
    return sum(math.comb(length, size) for size in range(flips + 1))


def answers(spaces: VersionSpaces, rounds: Collection[int], points: Sequence[int]) -> list[int]:
    soa = Soa(spaces)
    state, labels = soa.start(), []
    for number, point in enumerate(points, 1):
        labels.append(state.hypothesis[point] ^ (number in rounds))
        state = soa.step(state, point, labels[-1])
    return labels


def build_cover(
    spaces: VersionSpaces,
    length: int,
    examples: Sequence[Example] | None,
    verify: bool | None,
    listed: bool,
) -> CoverResult:
    count = count_experts(length, spaces.ldim)
    if listed and count > _MAX_LISTED:
        raise TooLargeError(f"{count:,} experts are too many to list; the limit is {_MAX_LISTED:,}")
    steps = spaces.data.points ** min(length, 64) * (count + spaces.data.concepts) * length
    verify = steps <= _QUICK_STEPS if verify is None else verify
    if verify and steps > _MAX_STEPS:
        raise TooLargeError(f"there are too many sequences of length {length:,} to try them all")
    reached = CoverResult(
        ldim=spaces.ldim,
        length=length,
        experts=count,
        listed=None,
        expert=None,
        sequences_verified=None,
        uncovered=None,
        holds=None,
        _data=spaces.data,
    )
    verified: int | None = None

    def so_far() -> CoverResult:
        return replace(reached, sequences_verified=verified)

    with reporting(so_far):
        if examples is not None:
            expert = _mistake_rounds(spaces, examples)
            given = answers(spaces, expert, [point for point, _ in examples])
            follows = len(expert) <= spaces.ldim and given == [label for _, label in examples]
            uncovered = None if follows else tuple(examples)
            reached = replace(reached, expert=expert, uncovered=uncovered, holds=follows)
        for verified, uncovered in _verify(spaces, length) if verify else ():  # noqa: B007
            if uncovered is not None:
                reached = replace(reached, uncovered=uncovered, holds=False)
        if verify:
            reached = replace(reached, holds=reached.uncovered is None)
        return replace(so_far(), listed=tuple(_experts(spaces.ldim, length)) if listed else None)


def _mistake_rounds(spaces: VersionSpaces, examples: Sequence[Example]) -> tuple[int, ...]:
    soa = Soa(spaces)
    state, rounds = soa.start(), []
    for number, (point, label) in enumerate(examples, 1):
        if state.hypothesis[point] != label:
            rounds.append(number)
            state = soa.step(state, point, label)
    return tuple(rounds)


def _experts(ldim: int, length: int) -> Iterator[tuple[int, ...]]:
    for size in range(ldim + 1):
        yield from combinations(range(1, length + 1), size)


def _verify(spaces: VersionSpaces, length: int) -> Iterator[tuple[int, tuple[Example, ...] | None]]:
    """A running count of the realizable sequences followed, up to the first that is not."""
    concepts = [
        frozenset(storage_of(spaces.data).sets[row]) for row in storage_of(spaces.data).distinct
    ]
    covered = 0
    for points in product(range(spaces.data.points), repeat=length):
        missing = {tuple(int(point in held) for point in points) for held in concepts}
        covered += len(missing)
        for rounds in _experts(spaces.ldim, length):
            spaces.tick()
            missing.discard(tuple(answers(spaces, rounds, points)))
        if missing:
            yield covered - len(missing), tuple(zip(points, min(missing), strict=True))
            return
        yield covered, None
