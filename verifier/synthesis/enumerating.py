"""For a claim with a quantity that has no circuit: measuring one small class after another."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, compress, islice, product

from concept_encodings.claims.names import has_circuit
from concept_encodings.claims.terms import Term, names_in
from concept_encodings.orbits import Generators, orbit_of
from verifier.engines.tuning import Enumeration
from verifier.model.concept_class import from_dense
from verifier.runtime.errors import TooLargeError
from verifier.runtime.plain import Json
from verifier.synthesis.claims import breaks, judge
from verifier.synthesis.kinds import Graphs, Matrices
from verifier.theorems.small_classes import Matrix

Part = tuple[int, ...]  # a row, as its points, or an edge


def is_needed(claim: Term) -> bool:
    return not all(map(has_circuit, names_in(claim)))


def note_on(claim: Term) -> str:
    names = " or ".join(name for name in names_in(claim) if not has_circuit(name))
    return f"no formula expresses {names}, so classes were measured one by one, with no proof"


def can_list(kind: Matrices, points: int, group: Generators) -> bool:
    if not group:
        return points <= kind.listed_points
    return len(_orbits(kind, points, group)) <= Enumeration.MOST_ORBITS


def search_list(
    claim: Term,
    points: int,
    most: int,
    share: int,
    prove: bool,
    *,
    kind: Matrices,
    group: Generators = (),
) -> Json:
    """Goes through one share of all the classes, the smallest first."""
    listed = _all_preserved(kind, points, group) if group else kind.all_on(points)
    small = sorted((each for each in listed if kind.size(each)[1] <= most), key=kind.size)
    for matrix in small[share :: Enumeration.SHARES]:
        if judge(claim, from_dense(matrix), prove=prove)[0]:
            return {"status": "found", "matrix": matrix}
    return {"status": "none"}


def search_draws(claim: Term, points: int, group: Generators, seed: int, *, kind: Matrices) -> Json:
    """It only ever finds examples. If there are few classes, it tries them all."""
    orbits, rng = _orbits(kind, points, group), random.Random(seed)
    drawn = iter(lambda: _built(kind, points, rng.sample(orbits, _how_many(orbits, rng))), None)
    is_few = 1 << len(orbits) <= Enumeration.DRAWS
    for matrix in (
        _all_preserved(kind, points, group) if is_few else islice(drawn, Enumeration.DRAWS)
    ):
        with suppress(TooLargeError):
            if breaks(claim, matrix):
                return {"status": "found", "matrix": matrix}
    return {"status": "open"}


def _how_many(orbits: list[list[Part]], rng: random.Random) -> int:
    return min(len(orbits), round(min(len(orbits), Enumeration.MOST_DRAWN) ** rng.random()))


def _orbits(kind: Matrices, points: int, group: Generators) -> list[list[Part]]:
    sizes = (2,) if isinstance(kind, Graphs) else range(points + 1)
    seen: set[Part] = set()
    orbits = []
    for part in (part for size in sizes for part in combinations(range(points), size)):
        if part not in seen:
            orbit = orbit_of(part, lambda p: [tuple(sorted(to[x] for x in p)) for to in group])
            seen.update(orbit)
            orbits.append(sorted(orbit))
    return orbits


def _all_preserved(kind: Matrices, points: int, group: Generators) -> Iterator[Matrix]:
    orbits = _orbits(kind, points, group)
    for chosen in islice(product((0, 1), repeat=len(orbits)), kind.least, None):
        yield _built(kind, points, list(compress(orbits, chosen)))


def _built(kind: Matrices, points: int, orbits: list[list[Part]]) -> Matrix:
    return kind.built(points, sorted(part for orbit in orbits for part in orbit))
