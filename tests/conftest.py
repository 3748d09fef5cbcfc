import json
import re
from dataclasses import dataclass

import pytest

from verifier.cli import run
from verifier.runtime.jobs.worker import shared_worker


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that lacks a program.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """By whole words: "satisfiable" names no engine."""
    for item in items:
        if {"sat", "ilp"} & set(re.findall("[a-z]+", item.name)):
            item.add_marker("solver")
        case = item.callspec.params.get("case") if hasattr(item, "callspec") else None
        if getattr(case, "is_variant", False) and "equals_the_oracle" not in item.name:
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="module")
def one_worker():
    """Spares many small solver calls their start-up."""
    with shared_worker():
        yield


@dataclass
class Output:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def invoke(*arguments):
        code = run([str(argument) for argument in arguments])
        return Output(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def matrix_file(tmp_path):
    def write(matrix, name="class.txt"):
        path = tmp_path / name
        path.write_text("".join(" ".join(map(str, row)) + "\n" for row in matrix))
        return path

    return write


@pytest.fixture
def ends(monkeypatch):
    """Have small classes get the half-graph evidence that otherwise only larger ones get."""
    monkeypatch.setattr("verifier.engines.tuning.Halfgraph.MOST_CELLS_FOR_ENUMERATION", 0)
