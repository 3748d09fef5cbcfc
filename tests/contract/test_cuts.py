"""The contract has teeth: it fails if one requirement is cut from the rules, or a circuit is made
constant."""

import ast
import inspect
import types
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module

import pytest

from concept_encodings.circuit import FALSE, TRUE
from concept_encodings.claims.names import QUANTITIES
from contract.cases import cases_of
from contract.forgeries import neighbourhoods
from contract.soundness import ATTEMPTS
from contract.test_circuits import NAMES, assert_exact
from verifier.checking import reference as checker

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("one_worker")]

QUESTION_OF = {"star": "star", "teaching": "teaching", "good": "good", "branches": "good"}
# What may be left of each call: a requirement goes, or a field is taken as it comes.
LEFT_OF = {
    "require": {"": "None"},
    "majority": {"": "None"},
    "integer": {"": "{0}"},
    "array": {"": "{0}"},
    "indices": {
        "repeats ": "[integer(each, {1}, {2}) for each in array({0}, {1})]",
        "range ": "array({0}, {1})",
    },
}
# Cuts that leave the rules sound, by some words of each.
HARMLESS = {
    "NotImplementedError": "no rule",
    'repeats indices(listed, "the witness\'s points"': "no concept flips the first copy alone",
    "has two samples": "the later sample stands for both",
    'repeats indices(points, "a sample': "a longer sample gives a weaker bound",
    "a good set cannot be empty": "it would show a lower bound of 0",
    "repeats indices(within": "they are made a set",
    'repeats indices(listed, "a branch': "the two cases cover any weighted count",
}


def cuts(name):
    module = import_module(f"{checker.__name__}.{name}")
    source = inspect.getsource(module)
    for node in ast.walk(ast.parse(source)):
        called = getattr(getattr(node, "func", None), "id", None)
        lefts = {"": "pass"} if isinstance(node, ast.Raise) else LEFT_OF.get(called, {})
        for how, left in lefts.items():
            text = ast.get_source_segment(source, node)
            if not any(words in how + text for words in HARMLESS):
                start = source.index(text, len("\n".join(source.split("\n")[: node.lineno - 1])))
                left = left.format(*map(ast.unparse, getattr(node, "args", ())))
                changed = source[:start] + left + source[start + len(text) :]
                yield pytest.param(name, module, changed, id=" ".join((how + text).split()))


@contextmanager
def code_replaced(module, source):
    def codes(code):
        for each in code.co_consts:
            if isinstance(each, types.CodeType):
                yield from ((each.co_qualname, each), *codes(each))

    new = dict(codes(compile(source, module.__file__, "exec")))
    owners = [module, *(c for c in vars(module).values() if isinstance(c, type))]
    functions = [inspect.unwrap(f) for owner in owners for f in vars(owner).values()]
    with pytest.MonkeyPatch.context() as patch:
        for name in ("integer", "array"):
            patch.setattr(module, name, getattr(checker.fields, name), raising=False)
        for function in filter(inspect.isfunction, functions):
            if function.__module__ == module.__name__ and function.__qualname__ in new:
                patch.setattr(function, "__code__", new[function.__qualname__])
        yield


@pytest.mark.parametrize(("name", "module", "source"), [c for n in QUESTION_OF for c in cuts(n)])
def test_a_cut_requirement_is_noticed(name, module, source):
    cases = cases_of(QUESTION_OF[name])
    assert all(map(neighbourhoods, cases))  # while the rules are whole
    with code_replaced(module, source), pytest.raises(Exception) as caught:
        for attempt in ATTEMPTS:
            for case in cases:
                attempt(case)
    assert not isinstance(caught.value, NameError)


@pytest.mark.parametrize("constant", [FALSE, TRUE])
@pytest.mark.parametrize("name", NAMES)
def test_a_constant_circuit_is_noticed(name, constant, monkeypatch):
    key = name.partition("(")[0]
    broken = replace(QUANTITIES[key], circuit=lambda *_, **__: constant)
    monkeypatch.setitem(QUANTITIES, key, broken)
    with pytest.raises(AssertionError):
        assert_exact(name)
