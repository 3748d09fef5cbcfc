"""The named families against their closed forms."""

import numpy as np
import pytest

import verifier
from verifier.families import FAMILIES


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
    *((("projective-plane", q), (2, 2, 2, 3, 2, 2)) for q in (2, 3, 5)),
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
        ["paley", 9],
        ["projective-plane", 6],
        ["random", 3, 3, 1.5],
        ["warmuth", 1],
    ],
    ids=str,
)
def test_bad_arguments_get_one_line(cli, arguments):
    output = cli("generate", *arguments)
    assert (output.code, output.out, output.err.count("\n")) == (2, "", 1)
