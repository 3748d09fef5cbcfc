"""The manual's example of a new question, in a copy of the project that is built afresh."""

import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from locations import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]

# One more, whose values are fractions: the largest share of the points that a concept holds.
FULLEST = '''
```py
# verifier/catalogue.py, in QUESTIONS
"fullest": "Largest share of the points in a concept.",
```
```py
# verifier/checking/reference/fullest.py
from fractions import Fraction
from .fields import array, integer, record, require
from .rules import Rules
class RULES(Rules):
    """The largest share of the points that a concept holds."""
    title, is_whole, has_one_formula = "largest share", False, False
    def size_bound(self):
        return 1
    def witness_size(self, witness):
        (row,) = array(record(witness, "the witness", "concepts")[0], "its concepts", 1)
        held = self.table.rows[integer(row, "a concept", len(self.table.rows))]
        return Fraction(len(held), self.table.points)
    def by_enumeration(self, upper):
        require(max(map(len, self.table.rows)) <= upper * self.table.points, "one holds more")
```
```py
# encodings/concept_encodings/fullest.py
from concept_encodings.pair_distance import FORMULAS
```
```py
# verifier/questions/fullest.py
from verifier.engines.findings import Found, Refuted
from verifier.questions.pair_distance import PairDistance
class Counting:
    def __init__(self, question, bounds, options):
        self.ones, self.bounds = question.data.to_array().sum(axis=1), bounds
    def close_bounds(self):
        self.bounds.record(Found({"concepts": [int(self.ones.argmax())]}))
        self.bounds.record(Refuted(self.bounds.lower, "counted", lambda: {"kind": "enumeration"}))
class QUESTION(PairDistance):
    name, engines = "fullest", {"search": Counting}
    def first_witness(self):
        return {"concepts": [0]}
```
```py
# tests/oracle.py, at its end
def fullest(matrix):
    return Fraction(max(map(sum, matrix)), len(matrix[0]))
```
```sh
verifier fullest tests/frozen/class.txt --certificate tests/frozen/certificate-v3-fullest.json
pytest tests/contract -k fullest
```
'''


def test_the_example_builds_and_meets_the_contract(tmp_path):
    copy, environment = tmp_path / "project", tmp_path / "venv"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "*.so", "__pycache__"))
    text = (ROOT / "docs" / "architecture.md").read_text() + FULLEST
    for name, where, code in re.findall(r"```(?:py|cpp)\n(?:#|//) ([\w./]+)(.*)\n([^`]*)```", text):
        (path := copy / name).parent.mkdir(exist_ok=True)
        if "QUESTIONS" in where:
            code = path.read_text().replace("\n}", f"\n{code}}}")
        elif where:
            code = path.read_text() + code
        path.write_text(code)

    # The new environment borrows our libraries, but not the hook that finds our own source.
    venv.create(environment)
    site = sysconfig.get_path("purelib", vars={"base": environment, "platbase": environment})
    libraries = str(Path(pytest.__file__).parents[1])
    python = environment / "bin" / "python"

    def run(*command):
        ran = subprocess.run(command, cwd=copy, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout[-3000:] + ran.stderr[-3000:]
        return ran.stdout

    unoptimised = "-Ccmake.define.CMAKE_CXX_FLAGS_RELEASE=-O0"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, unoptimised, ".")
    (environment / site / "borrowed.pth").write_text(libraries)
    commands = "".join(re.findall(r"```sh\n([^`]*)```", text)).splitlines()
    assert len(commands) == 4
    for command in commands:
        printed = run(python, "-P", "-m", *shlex.split(command))
        assert not command.startswith("pytest") or int(re.search(r"(\d+) passed", printed)[1]) > 15
