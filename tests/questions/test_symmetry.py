"""Symmetry in the Ldim search, and the maps that it leaves in certificates."""

import copy
import itertools
import random

import numpy as np
import pytest

import oracle
import verifier
from mutation import mutate
from verifier import _kernel
from verifier.engines.search import kernel_matrix

CHECKERS = ("native", "python")


@pytest.fixture
def always(monkeypatch):
    """Have the finder run on small classes too, where it would not pay."""
    monkeypatch.setattr("verifier.questions.ldim.search._SYMMETRY", _kernel.Symmetry.ALWAYS)


def planted_class(seed, points=9, most=60):
    """The orbits of a few light rows under random symmetries, in disguise."""
    rng = np.random.default_rng(seed)
    moves = [
        (rng.permutation(points), rng.random(points) < rng.choice([0, 0, 0.3]))
        for _ in range(rng.integers(1, 3))
    ]
    rows = set()
    for _ in range(min(most, 40)):
        fresh = rng.random((1, points)) < rng.integers(1, 4) / points
        orbit = {fresh.tobytes()}
        while len(fresh) and len(orbit) <= most:
            images = {row.tobytes() for order, flips in moves for row in fresh[:, order] ^ flips}
            fresh = as_matrix(images - orbit, points)
            orbit |= images
        if len(rows | orbit) <= most or not rows:
            rows |= orbit
    matrix = as_matrix(rows, points)[:most]
    columns = [*range(points), *rng.integers(points, size=rng.integers(3))]
    # Empty columns make some of the classes sparse, which the kernel holds in another form.
    matrix = matrix[:, columns] ^ (rng.random(len(columns)) < 0.2)
    matrix = np.pad(matrix, ((0, 0), (0, rng.choice([0, 1, 200]))))
    return rng.permutation(rng.permutation(matrix), axis=1).astype(int)


def as_matrix(rows, points):
    return np.frombuffer(b"".join(sorted(rows)), dtype=bool).reshape(-1, points)


def nearly(matrix, seed):
    """With one entry changed."""
    rng, changed = random.Random(seed), matrix.copy()
    changed[rng.randrange(len(matrix)), rng.choice(np.nonzero(matrix)[1].tolist() or [0])] ^= 1
    return changed


def brute_force(matrix):
    return oracle.ldim(np.unique(matrix, axis=1).tolist())


def orders(items):
    places = np.array(list(itertools.permutations(range(items))))
    first, second = np.triu_indices(items, 1)
    return (places[:, first] < places[:, second]).astype(int)


def maps_of(certificate):
    """Each with the number of its node."""
    nodes = certificate["upper_evidence"].get("nodes", [])
    return [(n, each) for n, node in enumerate(nodes) if len(node) == 3 for each in node[2]]


@pytest.mark.slow
@pytest.mark.usefixtures("always")
@pytest.mark.parametrize("change", [lambda matrix, _: matrix, nearly], ids=["planted", "nearly"])
def test_small_classes_agree_with_brute_force(change):
    symmetries = onward = 0
    for seed in range(70):
        matrix = change(planted_class(seed), seed)
        result = verifier.ldim(matrix)
        assert result.value == brute_force(matrix), seed
        assert verifier.check(matrix, result.certificate, checker="python").value == result.value
        maps = maps_of(result.certificate)
        assert result.certificate["version"] == (2 if maps else 1)
        symmetries += any(number == target for number, (target, _, _) in maps)
        onward += any(number != target for number, (target, _, _) in maps)
    assert min(symmetries, onward) >= 3


@pytest.mark.slow
@pytest.mark.usefixtures("always")
@pytest.mark.parametrize("threads", [1, 3])
def test_larger_classes_agree_with_the_plain_search(threads):
    with_maps = 0
    for seed in range(24):
        matrix = planted_class(seed // 2, points=24, most=400)
        matrix = nearly(matrix, seed) if seed % 2 else matrix
        result = verifier.ldim(matrix, threads=threads)
        plain = verifier.ldim(matrix, symmetry=False)
        assert (result.value, result.witness) == (plain.value, plain.witness)
        assert result.assurance.upper == "checked"
        assert plain.certificate["version"] == 1
        with_maps += result.certificate["version"] == 2
    assert with_maps >= 8


@pytest.mark.slow
def test_symmetry_shrinks_the_certificate_by_default():
    rng = np.random.default_rng(0)
    shuffled = verifier.read(rng.permutation(rng.permutation(orders(8)), axis=1))
    small, plain = (verifier.ldim(shuffled, symmetry=on, threads=2) for on in (True, False))
    assert (small.value, plain.value, small.witness) == (14, 14, plain.witness)
    nodes = [len(each.certificate["upper_evidence"]["nodes"]) for each in (small, plain)]
    assert 20 * nodes[0] < nodes[1]


@pytest.mark.parametrize("flips", [False, True])
def test_the_finder_gives_true_symmetries_with_the_true_orbits(flips):
    merged = missed = 0
    for seed in range(60):
        matrix = np.unique(np.unique(planted_class(seed, 4, 12), axis=0), axis=1)
        matrix = matrix[:, matrix.any(axis=0) & ~matrix.all(axis=0)]
        matrix = matrix[:, np.unique(matrix ^ matrix[0], axis=1, return_index=True)[1]]
        points, rows = list(range(matrix.shape[1])), set(map(tuple, matrix))
        if not points:
            continue
        signs = list(itertools.product(range(1 + flips), repeat=len(points)))
        group = {
            frozenset(zip(order, points, flipped, strict=True))
            for order, flipped in itertools.product(itertools.permutations(points), signs)
            if set(map(tuple, matrix[:, order] ^ flipped)) == rows
        }
        data = kernel_matrix(verifier.read(matrix))
        found = set(map(frozenset, _kernel.find_symmetries(data, points, flips, lambda: None)))
        assert found <= group
        merged += orbit_count(found, points) < len(points)
        missed += orbit_count(found, points) > orbit_count(group, points)
    assert merged >= 20
    assert missed <= merged // 4


@pytest.mark.parametrize("bits", [4, 5])
def test_symmetries_are_found_where_all_pairs_of_points_look_alike(bits):
    cube = np.indices((2,) * bits).reshape(bits, -1)
    odd = cube.T @ cube % 2 == 1
    halves = np.vstack([odd, ~odd])
    flats = np.unique((halves[:, None] & halves).reshape(-1, 2**bits), axis=0)
    points = range(2**bits)
    found = _kernel.find_symmetries(kernel_matrix(verifier.read(flats)), points, True, lambda: None)
    assert orbit_count(found, points) == 1


def orbit_count(maps, points):
    orbits = [{point} for point in points]
    for point, partner, _ in itertools.chain(*maps):
        joined = orbits[point] | orbits[partner]
        orbits = [joined if member in joined else orbits[member] for member in points]
    return len(set(map(frozenset, orbits)))


def forge_a_map(certificate, rng, rows, points):
    nodes = certificate["upper_evidence"]["nodes"]
    number, entry = rng.choice(maps_of(certificate))
    pairs, action = entry[2], rng.randrange(8)
    pair, other = (rng.choice(pairs or [[0, 0, 0]]) for _ in range(2))
    if action == 0:
        pair[2] ^= 1
    elif action == 1:
        pair[1], other[1] = other[1], pair[1]
    elif action == 2:
        pairs.append([pair[0], other[1], rng.randrange(2)])
    elif action == 3:
        del pairs[rng.randint(0, len(pairs)) :]
    elif action == 4:
        pair[rng.randrange(2)] = rng.randrange(points)
    elif action == 5:
        entry[0] = rng.randrange(len(nodes))
    elif action == 6:
        entry[1] = rng.randrange(rows)
    else:
        nodes[number][1].clear()


@pytest.mark.slow
@pytest.mark.usefixtures("always")
def test_forged_maps_get_one_verdict_and_prove_nothing_false():
    rng, accepted, false_claims = random.Random(0), 0, 0
    for seed in range(80):
        matrix = planted_class(seed)
        genuine = verifier.ldim(matrix).certificate
        if not maps_of(genuine):
            continue
        # More rows keep the images in the class, and often make the claim false.
        extra = np.random.default_rng(seed).random((40, matrix.shape[1])) < 0.5
        larger = np.vstack([matrix, (matrix[0] ^ (extra & matrix.any(axis=0)))])
        for target in (matrix, nearly(matrix, seed), larger):
            data = verifier.read(target)
            truth = verifier.ldim(data, symmetry=False).certificate
            for _ in range(15):
                forged = truth | {"version": 2, "lower": 0, "witness": {"concept": 0}}
                lowered = rng.random() < 0.3
                forged["upper"] = genuine["upper"] - lowered
                forged["upper_evidence"] = copy.deepcopy(genuine["upper_evidence"])
                for node in forged["upper_evidence"]["nodes"]:
                    node[0] -= lowered
                for _ in range(rng.randrange(3)):
                    forge_a_map(forged, rng, *target.shape)
                if rng.random() < 0.3:
                    mutate(forged["upper_evidence"], rng)
                native, python = (verifier.check(data, forged, checker=each) for each in CHECKERS)
                assert native.accepted == python.accepted, (seed, native.reason, python.reason)
                assert not native or native.upper >= truth["lower"], (seed, forged)
                accepted += native.accepted
                false_claims += forged["upper"] < truth["lower"]
    assert min(accepted, false_claims) > 100


# Two stars of four concepts. Points 0 and 1 tell the stars apart, and each concept has its own.
TWO_STARS = np.hstack([np.kron(np.eye(2), np.ones((4, 1))), np.eye(8)])
SWAP = [[0, 1, 0], [1, 0, 0], *([2 + i, 2 + (i + 4) % 8, 0] for i in range(8))]
FIRST_STAR = [[2 + i, 6 + i, 0] for i in range(4)]
BOTH = [[0, 1, 1], [1, 0, 1]]
LEAF = [1, [], []]


@pytest.mark.parametrize("checker", CHECKERS)
@pytest.mark.parametrize(
    ("nodes", "reason"),
    [
        ([[2, [[0, 1, 1]], [[0, 0, SWAP]]], LEAF], None),
        ([[2, BOTH, []], [1, [], [[2, 4, FIRST_STAR]]], LEAF], None),
        ([[2, [], [[0, 0, SWAP]]]], "no case for point"),
        ([[2, [[0, 1, 1]], [[0, 0, []]]], LEAF], "no pair for point"),
        ([[2, [[0, 1, 1]], [[0, 0, [*SWAP, [2, 0, 0]]]]], LEAF], "both labels"),
        ([[2, [[0, 1, 1]], [[0, 0, [[0, 1, 1], *SWAP[1:]]]]], LEAF], "out of the class"),
        ([[2, BOTH, []], [1, [], [[2, 0, FIRST_STAR]]], LEAF], "out of the class"),
        ([[2, BOTH, []], [1, [], [[2, 4, []]]], LEAF], "no pair for point"),
        ([[2, BOTH, []], [1, [], [[0, 4, FIRST_STAR]]]], "later node with no larger bound"),
        ([[2, BOTH, []], [1, [], [[2, 4, FIRST_STAR]]], [2, [], []]], "no larger bound"),
        ([[2, BOTH, []], [1, [], [[2, 4, FIRST_STAR]]], [0, [], []]], "node 2 has no case"),
        ([[2, [], [[1, 0, SWAP]]], [2, [], [[0, 0, SWAP]]]], "later node"),
        ([[2, [], [[7, 0, SWAP]]]], "a map's node"),
        ([[2, [], [[0, 8, SWAP]]]], "a map's row"),
        ([[2, [], [[0, 0, [[0, 10, 0]]]]]], "a pair's point"),
        ([[2, [], [[0, 0, [[0, 1, True]]]]]], "a pair's flip"),
        ([[2, BOTH], LEAF], "a list of 3 items"),
    ],
)
def test_faulty_maps_are_named(nodes, reason, checker):
    evidence = {"kind": "mapped-strategy", "nodes": nodes}
    certificate = verifier.ldim(TWO_STARS).certificate | {"upper_evidence": evidence}
    assert "later version" in verifier.check(TWO_STARS, certificate, checker=checker).reason
    verdict = verifier.check(TWO_STARS, certificate | {"version": 2}, checker=checker)
    assert verdict.accepted if reason is None else reason in verdict.reason


@pytest.mark.parametrize("checker", CHECKERS)
def test_a_symmetry_is_checked_on_all_that_it_adds(checker):
    """Node 1 is sent one star. Swapping adds the other, and the two have Ldim 2."""
    nodes = [[2, BOTH, []], [1, [], [[1, 0, SWAP]]]]
    evidence = {"kind": "mapped-strategy", "nodes": nodes}
    certificate = verifier.ldim(TWO_STARS).certificate | {"version": 2, "upper_evidence": evidence}
    assert "node 1 has no case" in verifier.check(TWO_STARS, certificate, checker=checker).reason
