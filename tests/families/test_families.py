"""The named families against their closed forms."""

import json
from hashlib import sha256
from itertools import combinations, permutations, product

import numpy as np
import pytest

import verifier
from locations import FROZEN
from verifier.families import FAMILIES
from verifier.model.operations import TooManyCellsError


def lg(n):
    return int(n).bit_length() - 1


def interval_ldim(n):
    return max(2 * lg(4 * (n + 1) // 7), 2 * lg(2 * (n + 1) // 5) + 1)


# The family and its arguments, then ldim, vc, le, lt, chain and the dual's ldim.
CLOSED_FORMS = [
    *((("singletons", n), (1, 1, 1, 2, 1, 1)) for n in range(3, 8)),
    *((("singletons-and-complements", n), (3, 3, 3, 3, 3, 1)) for n in range(4, 8)),
    *((("thresholds", n), (lg(n + 1), 1, n, n, n, lg(n))) for n in range(2, 17)),
    *((("intervals", n), (interval_ldim(n), 2, n, n, n, lg(n))) for n in range(4, 17)),
    *((("powerset", n), (n, n, n, n, n, lg(n))) for n in range(1, 7)),
    *((("small-sets", n, k), (k, k, k, k + 1, k)) for k in (1, 2, 3) for n in range(k + 1, 9)),
    *((("parities", n), (n, n, n, n + 1, n, n)) for n in range(1, 5)),
    *((("conjunctions", n), (n, n, n + 1, n, n, n)) for n in range(1, 5)),
    *((("disjunctions", n), (n, n, n, n + 1, n, n)) for n in range(1, 5)),
    *((("projective-plane", q), (2, 2, 2, 3, 2, 2)) for q in (2, 3, 4, 5, 8)),
    (("warmuth",), (3, 2, 3, 3, 2, 2)),
]


@pytest.mark.parametrize(("family", "expected"), CLOSED_FORMS, ids=str)
def test_closed_forms(family, expected):
    data = verifier.generate(*family)
    results = [
        verifier.ldim(data),
        verifier.vc(data, prove=True),
        *(verifier.halfgraph(data, convention=c, prove=True) for c in ("le", "lt", "chain")),
        verifier.ldim(data, dual=True),
    ]
    assert tuple(result.value for result in results)[: len(expected)] == expected


@pytest.mark.parametrize("to", [(), ("--to", "json"), ("--to", "tsv"), ("--to", "cxt")], ids=str)
@pytest.mark.parametrize(
    "family", ["literal-conjunctions 2", "halfplanes 3", "intervals 4", "powerset 2", "florentine"]
)
def test_names_survive_a_pipe(cli, tmp_path, family, to):
    (path := tmp_path / "piped").write_text(cli("generate", *family.split(), "--names", *to).out)
    original = verifier.generate(*family.split())
    assert verifier.convert(path, "json") == verifier.convert(original, "json")


def test_names_are_refused_where_the_format_would_drop_them(cli):
    output = cli("generate", "intervals", 4, "--names", "--to", "mtx")
    assert (output.code, output.out) == (2, "")


def test_the_other_families_have_their_defining_properties():
    assert verifier.halfgraph(verifier.generate("halfgraph", 9)).value == 9
    signs = 2 * verifier.generate("hadamard", 16).to_array().astype(int) - 1
    assert (signs @ signs.T == 16 * np.eye(16)).all()
    paley = verifier.generate("paley", 13).to_array().astype(int)
    assert (paley @ paley == 3 * np.eye(13) - paley + 3).all()  # strongly regular (13, 6, 2, 3)
    tournament = verifier.generate("paley", 7).to_array()
    assert (tournament + tournament.T + np.eye(7) == 1).all()
    shapes = {"karate": (34, 34), "les-miserables": (77, 77), "florentine": (15, 15)}
    for name, shape in (shapes | {"davis": (32, 32)}).items():
        assert verifier.generate(name).to_array().shape == shape


def test_generate_lists_its_families_and_repeats_with_a_seed(cli):
    assert [line.split()[0] for line in cli("generate").out.splitlines()] == list(FAMILIES)
    first, again, other = (cli("generate", "random", 9, 9, "--seed", s).out for s in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize(
    "arguments",
    [
        ["nothing"],
        ["powerset"],
        ["powerset", "x"],
        ["powerset", 10**6],
        ["thresholds", 0],
        ["hadamard", 12],
        ["paley", 15],
        ["paley", 8],
        ["orders", 1],
        ["boxes", 3, 0],
        ["cayley", "0x2", "1"],
        ["cayley", "4x4", "1,2,3"],
        ["cayley", "5", "1.5"],
        ["cayley", "5", "a"],
        ["cayley", "5", "((1,2),(3,4))"],
        ["projective-plane", 6],
        ["random", 3, 3, 1.5],
        ["warmuth", 1],
    ],
    ids=str,
)
def test_bad_arguments_get_one_line(cli, arguments):
    output = cli("generate", *arguments)
    assert (output.code, output.out, output.err.count("\n")) == (2, "", 1)


def concepts(data):
    return {frozenset(np.flatnonzero(row).tolist()) for row in data.to_array()}


def subsets(points):
    return (frozenset(s) for size in range(points + 1) for s in combinations(range(points), size))


def is_box(members):
    xs, ys = {p // 3 for p in members}, {p % 3 for p in members}
    return not members or len(members) == (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)


def is_monotone(members):
    return all(x | 1 << i in members for x in members for i in range(3))


def minimal(members):
    return [x for x in members if not any(y != x and y & x == y for y in members)]


def relevant(members):
    return [i for i in range(3) if {x ^ 1 << i for x in members} != members]


def is_decision_list(members, rest=frozenset(range(8))):
    sides = ({x for x in rest if x >> i & 1 == bit} for i in range(3) for bit in (0, 1))
    pure = (side for side in sides if side and (side <= members or not side & members))
    return not rest or any(is_decision_list(members, rest - side) for side in pure)


def is_separable(members, points):
    """By Farkas' lemma in its plainest form: a linear program."""
    from scipy.optimize import linprog

    rows = [np.array([*p, 1]) * (-1 if i in members else 1) for i, p in enumerate(points)]
    return linprog([0] * len(rows[0]), rows, [-1] * len(rows), bounds=(None, None)).success


def is_transitive(related, n):
    return all(
        (a, c) in related for a, b, c in permutations(range(n), 3) if {(a, b), (b, c)} <= related
    )


PAIRS = list(combinations(range(4), 2))
DEFINITIONS = {
    "interval-unions 7 2": lambda s: sum(x - 1 not in s for x in s) <= 2,
    "progressions 9": lambda s: len(set(np.diff(sorted(s)))) <= 1,
    "boxes 3 2": is_box,
    "halfplanes 3": lambda s: is_separable(s, list(product(range(3), repeat=2))),
    "ltf 3": lambda s: is_separable(s, list(product(range(2), repeat=3))),
    "monotone 3": is_monotone,
    "monotone-dnf 3 2": lambda s: is_monotone(s) and len(minimal(s)) <= 2,
    "juntas 3 2": lambda s: len(relevant(s)) <= 2,
    "decision-lists 3": is_decision_list,
    "literal-conjunctions 3": lambda s: not s or len(s) == 8 >> len(relevant(s)),
    "flats 3": lambda s: all(x ^ y ^ z in s for x in s for y in s for z in s),
    "balls 3": lambda s: any(
        s == {x for x in range(8) if (x ^ c).bit_count() < r} for c in range(8) for r in range(5)
    ),
    "orders 4": lambda s: is_transitive({p if i in s else p[::-1] for i, p in enumerate(PAIRS)}, 4),
    "partitions 4": lambda s: is_transitive({PAIRS[i][::way] for i in s for way in (1, -1)}, 4),
}


@pytest.mark.parametrize("source", DEFINITIONS)
def test_a_family_is_all_the_sets_that_meet_its_definition(source):
    data = verifier.generate(*source.split())
    assert concepts(data) == set(filter(DEFINITIONS[source], subsets(data.points)))
    assert len(set(data.concept_names)) == data.rows == data.concepts
    assert len(set(data.point_names)) == data.points


# Concepts, points, and the VC dimension where it has a closed form.
COUNTS = {
    "balls 6": (6 * 2**6 + 2, 64, None),
    "boxes 4 3": (10**3 + 1, 64, 6),
    "boxes 1 1": (2, 1, 1),
    "decision-lists 5": (15036, 32, None),
    "flats 5": (2452, 32, 6),
    "halfplanes 1": (2, 1, 1),
    "halfplanes 8": (2566, 64, 3),
    "interval-unions 12 3": (1 + 78 + 715 + 1716, 12, 6),
    "juntas 8 2": (298, 256, None),
    "juntas 2 9": (16, 4, 4),
    "literal-conjunctions 5": (3**5 + 1, 32, 5),
    "ltf 4": (1882, 16, 5),
    "monotone 4": (168, 16, 6),
    "monotone-dnf 6 2": (1416, 64, None),
    "monotone-dnf 3 0": (1, 8, 0),
    "orders 6": (720, 15, 5),
    "partitions 7": (877, 21, 6),
    "progressions 40": (2724, 40, None),
}


@pytest.mark.parametrize("source", COUNTS)
def test_counts_and_the_limit_on_them(source, monkeypatch):
    count, points, vc = COUNTS[source]
    data = verifier.generate(*source.split())
    assert (data.concepts, data.points) == (count, points)
    assert vc is None or verifier.vc(data).value == vc
    # These have a largest size in place of a count.
    if (
        source.split()[0] not in ("decision-lists", "ltf", "orders", "partitions")
        and count > points
    ):
        monkeypatch.setattr("verifier.model.operations.MAX_CELLS", count * points)
        verifier.generate(*source.split())
        monkeypatch.setattr("verifier.model.operations.MAX_CELLS", count * points - 1)
        with pytest.raises(TooManyCellsError):
            verifier.generate(*source.split())


@pytest.mark.parametrize("size", [10**6, 2**60])
@pytest.mark.parametrize("name", [name for name in FAMILIES if FAMILIES[name].arguments])
def test_too_large_a_member_is_refused_before_it_is_built(name, size):
    arguments = [size for each in FAMILIES[name].arguments if each != "[DENSITY]"]
    with pytest.raises(verifier.InputError, match=r"more than|power of two|GROUP must"):
        verifier.generate(name, *arguments, time_limit=5)


@pytest.mark.parametrize(
    ("source", "concept", "points"),
    [
        ("literal-conjunctions 3", "x1∧¬x3", "100 110"),
        ("boxes 4 2", "[1,2]×[3,3]", "(1,3) (2,3)"),
        ("halfplanes 3", "x-y≥1", "(1,0) (2,0) (2,1)"),
        ("ltf 3", "x1+x2+x3≥2", "011 101 110 111"),
        ("flats 3", "x1=1∧x3=1+x2", "101 110"),
        ("monotone 3", "x1∧x2∨x3", "001 011 101 110 111"),
        ("juntas 3 2", "f(x1,x3)=0100", "001 011"),
        ("decision-lists 2", "x2?1:x1?1:0", "01 10 11"),
        ("balls 3", "B(100,1)", "000 100 101 110"),
        ("orders 3", "b<c<a", "b<c"),
        ("partitions 4", "ad|bc", "a~d b~c"),
        ("progressions 9", "{1,4,..,7}", "1 4 7"),
        ("interval-unions 6 2", "[0,1]∪[4,4]", "0 1 4"),
        ("cayley 7 1,-2", "1", "2 6"),
        ("cayley 2x3 (1,2)", "(1,2)", "(0,1)"),
        ("sum-graph 3x4 (0,1),(1,0)", "(1,1)", "(0,3) (2,0)"),
    ],
)
def test_a_name_says_what_the_concept_holds(source, concept, points):
    data = verifier.generate(*source.split())
    row = data.to_array()[data.concept_names.index(concept)]
    assert [data.point_names[point] for point in np.flatnonzero(row)] == points.split()


@pytest.mark.parametrize("q", [9, 25, 27, 81])
def test_paley_graphs_of_prime_powers(q):
    paley, identity = verifier.generate("paley", q).to_array().astype(int), np.eye(q)
    if q % 4 == 1:
        assert (paley @ paley == (q - 1) // 4 * (identity + 1) - paley).all()
    else:
        assert (paley @ paley.T == (q + 1) // 4 * identity + (q - 3) // 4).all()


@pytest.mark.parametrize("q", [2, 4, 7, 8, 9, 16])
def test_two_lines_of_a_plane_meet_in_one_point(q):
    plane = verifier.generate("projective-plane", q).to_array().astype(int)
    assert (plane @ plane.T == q * np.eye(q * q + q + 1) + 1).all()


def test_groups_and_subsets_may_be_python_values():
    cube = verifier.generate("cayley", (2, 2, 2), [(1, 0, 0), (0, 1, 0), (0, 0, 1)]).to_array()
    assert cube.tolist() == [[int((x ^ y).bit_count() == 1) for x in range(8)] for y in range(8)]
    squares = verifier.generate("cayley", 13, {x * x % 13 for x in range(1, 13)})
    assert (squares.to_array() == verifier.generate("paley", 13).to_array()).all()


def test_released_families_write_the_same_files():
    digests = json.loads((FROZEN / "families.json").read_text())
    for source, digest in digests.items():
        assert (
            sha256(verifier.convert(verifier.generate(*source.split()), "csv")).hexdigest()
            == digest
        )


def test_define():
    data = verifier.define(product(range(2), repeat=2), [{1, 0}, {1}], lambda s, p: sum(p) in s)
    assert data.to_array().tolist() == [[1, 1, 1, 0], [0, 1, 1, 0]]
    assert (data.concept_names, data.point_names[1]) == (["{0,1}", "{1}"], "(0,1)")


@pytest.mark.parametrize(
    ("points", "parameters", "cause"),
    [
        (range(3), [2, 0], "ZeroDivisionError for the parameter 0 and the point 0"),
        (range(10**5), range(10**5), "more than"),
        (range(10**12), [1], "exceed the limit"),
        ([], [1], "needs a concept and a point"),
        (5, [1], "must be a list"),
    ],
)
def test_define_names_the_cause(points, parameters, cause):
    with pytest.raises(verifier.InputError, match=cause):
        verifier.define(points, parameters, lambda h, x: x % h)
