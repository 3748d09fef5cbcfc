"""`check --with python` needs no compiled module of ours, and no POSIX."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import oracle
import verifier
from conftest import Output
from locations import FROZEN, ROOT
from verifier.formats.writers import WRITERS
from verifier.model import storage
from verifier.model.concept_class import storage_of

IN_PYTHON = ("--with", "python", "--time-limit", 200)


def on_a_bare_system(commands):
    program = [sys.executable, Path(__file__).with_name("bare_system.py")]
    listed = json.dumps([list(map(str, command)) for command in commands])
    run = subprocess.run(program, input=listed, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return [Output(*json.loads(line)) for line in run.stdout.splitlines()]


def test_every_stored_certificate_and_bundle_gets_the_same_verdict(cli):
    def class_of(certificate):
        own = certificate.with_suffix(".txt")
        return own if own.exists() else FROZEN / "class.txt"

    inputs = [(class_of(path), path) for path in FROZEN.glob("certificate-*.json")]
    inputs += [(folder,) for folder in FROZEN.glob("bundle-v*/*")]
    commands = [("check", *each, *IN_PYTHON) for each in inputs]
    outputs = on_a_bare_system(commands)
    assert outputs == [cli(*command) for command in commands]
    assert {output.code for output in outputs} == {0}


def test_every_format_is_read_and_a_false_bound_is_rejected(cli, tmp_path):
    data, commands = verifier.generate("florentine"), []
    for format in WRITERS:
        (file := tmp_path / f"class.{format}").write_bytes(verifier.convert(data, format))
        certificate = verifier.ldim(file, dual=True).certificate
        for name, upper in (("true", certificate["upper"]), ("false", certificate["upper"] - 1)):
            saved = tmp_path / f"{name}-{format}.json"
            saved.write_text(json.dumps(certificate | {"upper": upper}))
            commands.append(("check", file, saved, *IN_PYTHON))
    outputs = on_a_bare_system(commands)
    assert outputs == [cli(*command) for command in commands]
    assert [output.code for output in outputs] == [0, 1] * len(WRITERS)


def test_what_needs_compiled_code_says_so_and_is_no_rejection():
    certificate = FROZEN / "certificate-v1-ldim-strategy.json"
    outputs = on_a_bare_system(
        [
            ("check", FROZEN / "class.txt", certificate),
            ("check", FROZEN / "bundle-v1" / "graph"),
            ("ldim", ROOT / "examples" / "animals.csv"),
        ]
    )
    assert [(each.code, "--with python" in each.err) for each in outputs] == [(2, True)] * 3


@pytest.mark.parametrize(
    "matrix", [*oracle.EDGE_CASES, *(oracle.random_class(seed, 12, 3) for seed in range(5))]
)
def test_a_class_is_the_same_without_the_kernel(matrix, monkeypatch):
    monkeypatch.setattr(storage, "is_compiled", lambda _: False)
    data = verifier.read(matrix)
    rows = data.to_array().tolist()
    assert storage_of(data).distinct.tolist() == sorted({rows.index(row) for row in rows})
    assert data.dual().to_array().tolist() == data.to_array().T.tolist()
