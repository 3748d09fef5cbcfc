"""An argument of the wrong type gets an InputError, from every public function."""

import inspect
import typing

import pytest

import verifier

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
VALID = {
    "data": SQUARE,
    "epsilon": "1/4",
    "delta": "1/4",
    "sources": "warmuth",
    "claim": "vc < 1",
    "quantity": "vc",
    "halfgraph": 1,
    "question": "vc",
    "suite": "quick",
    "family": "warmuth",
    "to": "svg",
    "points": [0],
    "parameters": [0],
    "rule": max,
    "examples": [(0, 0)],
    "rounds": [],
    "size": 1,
    "learner": "soa",
    "certificate": {},
    "witness": {},
    "path": "g.g6",
    "folder": ".",
    "output": "out",
    "model": "model.txt",
}
FUNCTIONS = [
    function
    for module in (verifier, verifier.learn)
    for name in module.__all__
    if inspect.isfunction(function := getattr(module, name))
]


def keywords_of(function):
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            yield from typing.get_args(parameter.annotation)[0].__annotations__
        elif parameter.kind is not parameter.VAR_POSITIONAL:
            yield name


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_no_argument_is_coerced_or_gives_a_traceback(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parameters = inspect.signature(function).parameters.values()
    named = [p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
    needed = {p.name: VALID[p.name] for p in named if p.default is p.empty}
    let_through = []
    for name in set(keywords_of(function)) - {"sources"}:  # there it costs one row
        for wrong in (object(), 2j, [object()]):
            try:
                if name in ("points", "parameters") and isinstance(wrong, list):
                    continue  # anything may be one of those
                function(**needed | {name: wrong})
                let_through.append((name, wrong))
            except verifier.InputError:
                pass
            except Exception as error:
                let_through.append((name, error))
    assert let_through == []


@pytest.mark.parametrize("keyword", ["dual", "prove", "symmetry", "distinct"])
def test_a_word_is_no_switch(keyword):
    with pytest.raises(verifier.InputError, match=f"{keyword} must be True or False, not 'no'"):
        verifier.halfgraph([[0]], **{keyword: "no"})


def test_a_huge_integer_in_a_certificate_is_a_rejection():
    genuine = verifier.ldim(SQUARE).certificate
    for key in genuine:
        for huge in (10**5000, [10**5000], {"point": 10**5000}):
            assert not verifier.check(SQUARE, genuine | {key: huge})
