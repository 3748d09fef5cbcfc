"""Each rule in docs/certificates.md has an example, and the reference checker accepts it."""

import json
import pkgutil
import re
from importlib import import_module

import pytest

from locations import ROOT
from verifier.checking import reference
from verifier.checking.reference import Checker, RejectedError, Table, check_certificate
from verifier.checking.reference.cells import FLAGS, Cells
from verifier.checking.reference.rules import Rules
from verifier.engines.formulas import rebuild_clauses

PAGE = (ROOT / "docs/certificates.md").read_text()
WHOLE, *EXAMPLES = map(json.loads, re.findall(r"(?ms)^```json\n(.*?)^```", PAGE))
KINDS_WITHOUT_A_METHOD = {"clausal", "column-counts", "good-sets"}


def kind_in(example):
    return example.get("lower_evidence", example.get("upper_evidence", {})).get("kind")


def checker_for(example):
    rows, parameters = example["matrix"], example.get("parameters", {})
    if parameters.keys() & FLAGS:
        table = Cells.read({"flags": parameters, "matrix": rows})
    else:
        held = [tuple(x for x, bit in enumerate(row) if bit == "1") for row in rows]
        table = Table(held, len(rows[0]))
    return Checker(table, example["question"], parameters, rebuild_clauses)


def test_the_whole_certificate_is_accepted():
    assert check_certificate(Table([(), (0,)], 1), WHOLE, rebuild_clauses).upper == 1


@pytest.mark.parametrize(
    "example", EXAMPLES, ids=lambda each: f"{each['question']}-{kind_in(each) or 'witness'}"
)
def test_an_example_shows_its_bound_and_no_better_one(example):
    checker = checker_for(example)
    (side,) = example.keys() & {"lower", "upper"}
    bound, evidence = checker.rules.read_bound(example[side], side), example.get(f"{side}_evidence")
    assert ("witness" in example) == ((side == "upper") == checker.rules.minimises)

    def check(bound):
        if "witness" in example:
            return checker.check_witness(bound, example["witness"], evidence)
        return checker.check_refutation(bound, evidence)

    assert check(bound) == ("proof" if kind_in(example) == "clausal" else "checked")
    with pytest.raises(RejectedError):
        check(bound + 1 if side == "lower" else bound - 1)


def test_every_rule_has_an_example():
    modules = pkgutil.iter_modules(reference.__path__, f"{reference.__name__}.")
    rules = {
        method.__qualname__
        for module in modules
        for each in vars(import_module(module.name)).values()
        if isinstance(each, type) and issubclass(each, Rules)
        for name, method in vars(each).items()
        if name.startswith("by_") or (name == "witness_size" and each is not Rules)
    }
    shown = set()
    for example in EXAMPLES:
        name = "witness_size" if "witness" in example else f"by_{kind_in(example)}"
        if method := getattr(checker_for(example).rules, name.replace("-", "_"), None):
            shown.add(method.__qualname__)
    assert shown == rules
    assert set(map(kind_in, EXAMPLES)) >= KINDS_WITHOUT_A_METHOD
