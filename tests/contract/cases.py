"""What the contract asks: each question of the catalogue, with each of its parameters varied."""

import json
from dataclasses import dataclass
from functools import cache

import pytest

import oracle
import verifier
from locations import FROZEN
from verifier.catalogue import QUESTIONS
from verifier.questions import declaration, pose

EPSILONS = ("1/3", "1/2")


@dataclass(frozen=True)
class Case:
    name: str
    settings: tuple = ()

    def options(self, matrix):
        """A list of points leaves out the last one."""
        some = list(range(max(1, len(matrix[0]) - 1)))
        return {key: some if value == "some" else value for key, value in self.settings}

    def ask(self, matrix, dual=False, **keywords):
        options = self.options(oracle.transpose(matrix) if dual else matrix)
        return getattr(verifier, self.name)(matrix, dual=dual, **options, **keywords)

    def pose(self, matrix):
        return pose(self.name, verifier.read(matrix), **self.options(matrix))

    @property
    def is_variant(self):
        """`make test` compares it with the oracle, and leaves the rest to `make test-slow`."""
        return any(isinstance(value, int) for _, value in self.settings)

    @property
    def kind(self):
        return type(self.pose([[0]]))

    @property
    def rules(self):
        return type(self.pose([[0]]).checker().rules)

    def truth(self, matrix):
        return _truth(self, tuple(map(tuple, matrix)))

    def __str__(self):
        return "-".join([self.name, *(k if v is True else str(v) for k, v in self.settings)])


@cache
def _truth(case, matrix):
    return getattr(oracle, case.name)(matrix, **case.options(matrix))


def frozen(name):
    """The stored certificates of a question, each with its matrix."""
    for path in sorted(FROZEN.glob(f"certificate-v*-{name}*.json")):
        own = path.with_suffix(".txt")
        matrix = verifier.read(own if own.exists() else FROZEN / "class.txt").to_array().tolist()
        if (certificate := json.loads(path.read_text()))["question"] == name:
            yield matrix, certificate


def cases_of(name):
    def samples(parameter):
        if parameter.is_list:
            return [None, "some"]
        if parameter.is_count or {parameter.name: True} in declaration(name).variants.values():
            return [None, 1 if parameter.is_count else True]
        return parameter.choices or (EPSILONS if parameter.required else [None])

    declared = [each for each in declaration(name).takes if each.in_formulas or each.is_count]
    takes = {each.name: samples(each) for each in declared}
    first = {key: values[0] for key, values in takes.items()}
    varied = [first, *(first | {key: v} for key, values in takes.items() for v in values[1:])]
    return [Case(name, tuple((k, v) for k, v in each.items() if v is not None)) for each in varied]


CASES = [case for name in QUESTIONS for case in cases_of(name)]
each_case = pytest.mark.parametrize("case", CASES, ids=str)
each_question = pytest.mark.parametrize("case", [cases_of(n)[0] for n in QUESTIONS], ids=str)

CLASSES = [*oracle.EDGE_CASES, *(oracle.random_class(seed, 9, 5) for seed in range(14))]
WARMUTH = verifier.generate("warmuth").to_array().tolist()
