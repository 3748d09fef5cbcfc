"""Named classes."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from verifier.concept_class import ConceptClass, from_dense, from_ones, require_shape
from verifier.errors import InputError

_MAX_CELLS = 1 << 27


@dataclass(frozen=True)
class Family:
    arguments: tuple[str, ...]
    summary: str
    build: Callable[..., ConceptClass]


FAMILIES: dict[str, Family] = {}


def _family(
    name: str, *arguments: str
) -> Callable[[Callable[..., ConceptClass]], Callable[..., ConceptClass]]:
    def register(build: Callable[..., ConceptClass]) -> Callable[..., ConceptClass]:
        FAMILIES[name] = Family(arguments, build.__doc__ or "", build)
        return build

    return register


def _require_size(rows: int, points: int) -> None:
    if rows * points > _MAX_CELLS:
        raise InputError(f"that class would have more than {_MAX_CELLS:,} cells")
    require_shape(rows, points)


def _from_sets(sets: Iterable[Sequence[int]], rows: int, points: int) -> ConceptClass:
    _require_size(rows, points)
    listed = list(sets)
    numbers = np.repeat(np.arange(rows), [len(members) for members in listed])
    return from_ones(
        numbers, np.fromiter(itertools.chain.from_iterable(listed), np.int64), (rows, points)
    )


def _by_rule(rows: int, points: int, holds: Callable[..., object]) -> ConceptClass:
    _require_size(rows, points)
    concepts, columns = np.arange(rows, dtype=np.int32), np.arange(points, dtype=np.int32)
    return from_dense(np.asarray(holds(concepts[:, None], columns[None, :])))


def _two_to(exponent: int) -> int:
    return 1 << min(exponent, 40)  # beyond the size limit either way


def _require_prime(q: int) -> None:
    _require_size(q, q)
    if q < 2 or any(q % divisor == 0 for divisor in range(2, math.isqrt(q) + 1)):
        raise InputError(f"Q must be a prime, not {q}")


def _parity(bits: np.ndarray) -> np.ndarray:
    for shift in (16, 8, 4, 2, 1):
        bits = bits ^ (bits >> shift)
    return np.asarray(bits & 1)


@_family("singletons", "N")
def _singletons(n: int) -> ConceptClass:
    """Each of N points alone."""
    return _by_rule(n, n, lambda h, x: h == x)


@_family("singletons-and-complements", "N")
def _singletons_and_complements(n: int) -> ConceptClass:
    """The singletons and the co-singletons."""
    return _by_rule(2 * n, n, lambda h, x: (h % n == x) != (h >= n))


@_family("thresholds", "N")
def _thresholds(n: int) -> ConceptClass:
    """The N + 1 initial segments of N points."""
    return _by_rule(n + 1, n, lambda h, x: x < h)


@_family("halfgraph", "K")
def _halfgraph(k: int) -> ConceptClass:
    """K points and K concepts, with x_i in h_j iff i < j."""
    return _by_rule(k, k, lambda h, x: x < h)


@_family("intervals", "N")
def _intervals(n: int) -> ConceptClass:
    """The intervals of N points, with the empty set."""
    spans = (range(start, stop) for stop in range(n + 1) for start in range(stop))
    return _from_sets(itertools.chain([()], spans), n * (n + 1) // 2 + 1, n)


@_family("powerset", "N")
def _powerset(n: int) -> ConceptClass:
    """All subsets of N points."""
    return _by_rule(_two_to(n), n, lambda h, x: h >> x & 1)


@_family("small-sets", "N", "K")
def _small_sets(n: int, k: int) -> ConceptClass:
    """The subsets of N points with at most K members."""
    sizes = range(min(n, k, 40) + 1)
    sets = (members for size in sizes[1:] for members in itertools.combinations(range(n), size))
    return _from_sets(itertools.chain([()], sets), sum(math.comb(n, size) for size in sizes), n)


@_family("parities", "N")
def _parities(n: int) -> ConceptClass:
    """The parity functions on N bits."""
    return _by_rule(_two_to(n), _two_to(n), lambda h, x: _parity(h & x))


@_family("conjunctions", "N")
def _conjunctions(n: int) -> ConceptClass:
    """The monotone conjunctions on N bits."""
    return _by_rule(_two_to(n), _two_to(n), lambda h, x: h & x == h)


@_family("disjunctions", "N")
def _disjunctions(n: int) -> ConceptClass:
    """The monotone disjunctions on N bits."""
    return _by_rule(_two_to(n), _two_to(n), lambda h, x: h & x != 0)


@_family("hadamard", "N")
def _hadamard(order: int) -> ConceptClass:
    """Sylvester's Hadamard matrix of order N, a power of two, with 1 for +1."""
    if order.bit_count() != 1:
        raise InputError(f"N must be a power of two, not {order}")
    return _by_rule(order, order, lambda h, x: 1 - _parity(h & x))


@_family("paley", "Q")
def _paley(q: int) -> ConceptClass:
    """The Paley graph on a prime Q, or the tournament if Q is 3 modulo 4."""
    _require_prime(q)
    squares = [x * x % q for x in range(1, q)]
    return _by_rule(q, q, lambda h, x: np.isin((x - h) % q, squares))


@_family("projective-plane", "Q")
def _projective_plane(q: int) -> ConceptClass:
    """The lines of the projective plane of prime order Q."""
    _require_prime(q)
    _require_size(q * q + q + 1, q * q + q + 1)
    rays = [(1, a, b) for a in range(q) for b in range(q)] + [(0, 1, a) for a in range(q)]
    vectors = np.array([*rays, (0, 0, 1)], dtype=np.int32)
    return from_dense(vectors @ vectors.T % q == 0)


@_family("warmuth")
def _warmuth() -> ConceptClass:
    """Warmuth's class: the rotations of 10010 and 10011."""
    return from_dense(
        [np.roll(row, turn) for row in ([1, 0, 0, 1, 0], [1, 0, 0, 1, 1]) for turn in range(5)]
    )


@_family("random", "CONCEPTS", "POINTS", "[DENSITY]")
def _random(rows: int, points: int, density: float = 0.5, *, seed: int) -> ConceptClass:
    """Each cell is 1 with this probability, 0.5 by default. Takes --seed."""
    if not 0 <= density <= 1:
        raise InputError(f"DENSITY must be from 0 to 1, not {density}")
    rng = random.Random(seed)  # unlike NumPy's generators, its stream never changes
    sets = ([x for x in range(points) if rng.random() < density] for _ in range(rows))
    return _from_sets(sets, rows, points)


def _network(maker: str) -> Callable[[], ConceptClass]:
    def build() -> ConceptClass:
        import networkx

        graph = getattr(networkx, maker)()
        names = [str(vertex) for vertex in graph]
        return from_dense(
            networkx.to_numpy_array(graph, weight=None), concept_names=names, point_names=names
        )

    return build


for _name, _maker, _summary in (
    ("karate", "karate_club_graph", "Zachary's karate club"),
    ("les-miserables", "les_miserables_graph", "Knuth's characters of Les Misérables"),
    ("florentine", "florentine_families_graph", "Marriages between Florentine families"),
    ("davis", "davis_southern_women_graph", "Davis, Gardner and Gardner's women and events"),
):
    FAMILIES[_name] = Family((), f"{_summary}, from networkx.", _network(_maker))


def build_family(name: str, arguments: Sequence[object], seed: int = 0) -> ConceptClass:
    if name not in FAMILIES:
        raise InputError(f"the family {name!r} is unknown; choose from {', '.join(FAMILIES)}")
    family = FAMILIES[name]
    usage = InputError(
        f"expected: {' '.join((name, *family.arguments))}, with whole numbers for sizes"
    )
    required = [argument for argument in family.arguments if not argument.startswith("[")]
    if not len(required) <= len(arguments) <= len(family.arguments):
        raise usage
    try:
        sizes = [int(str(value)) for value in arguments[: len(required)]]
        optional = [float(str(value)) for value in arguments[len(required) :]]
    except ValueError:
        raise usage from None
    if any(size < 0 for size in sizes) or sizes[:1] == [0]:
        raise usage
    if seed < 0:  # it would repeat the class of its absolute value
        raise InputError(f"the seed must be an integer, 0 or more, not {seed}")
    options = {"seed": seed} if name == "random" else {}
    return family.build(*sizes, *optional, **options)._described(
        " ".join(map(str, (name, *arguments)))
    )
