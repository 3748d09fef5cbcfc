"""The public interface as a set of facts, one to a line.

A release freezes its facts with `python tests/interface.py > tests/frozen/interface-VERSION.txt`.
Additions only add facts, so a later release keeps its promise if it still has every one.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import shlex
import shutil
import tempfile
import typing
from pathlib import Path

import click

import verifier
from locations import ROOT
from verifier.cli import cli, run

EXAMPLES = ROOT / "examples"
FILES = {
    "square.txt": "0 0\n0 1\n1 0\n1 1\n",
    "graphs.g6": "Bw\nCh\n",
    "path.g6": "Ch\n",
    "model.txt": "v 0\n",
    "suite.toml": '[[problem]]\nquestion = "vc"\nfamily = "powerset 2"\noffsets = [0]\n',
}
RUNS = """
ldim square.txt --certificate c.json
ldim square.txt --at-least 3 --dual
ldim graphs.g6
ldim missing.txt
vc square.txt --engine sat
halfgraph square.txt --convention le
good square.txt --epsilon 1/4
good square.txt --epsilon 1/4 --test 0,1
good square.txt --epsilon 1/4 --split
good square.txt --epsilon 1/4 --partition
excellent square.txt --epsilon 1/4
check square.txt c.json
check warmuth.txt c.json
hodges square.txt
hodges --sweep --max-points 1 --engine search
report square.txt
refute 'ldim <= vc' --jobs 1
refute 'ldim <= points' --time-limit 0
extremal --halfgraph 1 --jobs 1
decode vc square.txt model.txt --at-least 1
solvers
bench suite.toml --solver search --out results
learn soa animals.csv --examples penguin.csv
learn adversary square.txt
learn pec square.txt --trials 2
learn define square.txt
learn cover square.txt --length 2 --list
learn sample square.txt --length 10 --size 2 --trials 2
learn majority square.txt
learn stability square.txt --learner exponential --size 1
learn pac square.txt --epsilon 0.5 --delta 0.5 --simulate --trials 2
teaching square.txt
rtd square.txt
nctd square.txt
star square.txt
eluder square.txt
halfgraph path.g6 --distinct
regularity path.g6 --epsilon 1/4
report square.txt --all
check square.txt c.json --with python
bundle square.txt c.json -o bundled
check bundled
check results
table square.txt graphs.g6 missing.txt --of ldim,vc --certificates cells --checkpoint cells.jsonl
table graphs.g6 --summary
refute 'ldim <= 1' --among square.txt --all --certificates among
refute 'vc <= ldim' --graphs --max-points 2 --jobs 1 --prove
bench suite.toml --export formulas
learn agnostic animals.csv --examples penguin.csv
learn largeness square.txt
learn private animals.csv --epsilon 1 --delta 1e-6 --examples penguin.csv
"""


def command_facts(command, name):
    yield f"{name} requires {[p.opts[-1] for p in command.params if p.required]}"
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    for position, argument in enumerate(arguments):
        yield f"{name} has argument {position}"
        for choice in getattr(argument.type, "choices", ()):
            yield f"{name} argument {position} takes {choice}"
    for option in (p for p in command.params if isinstance(p, click.Option)):
        for flag in option.opts + option.secondary_opts:
            yield f"{name} {flag} " + ("is a switch" if option.is_flag else "takes a value")
            if isinstance(option.default, str | int | float) and option.default:
                yield f"{name} {flag} defaults to {option.default}"
            if option.multiple:
                yield f"{name} {flag} repeats"
            for choice in getattr(option.type, "choices", ()):
                yield f"{name} {flag} takes {choice}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            yield from command_facts(command.get_command(context, inner), f"{name} {inner}")


def signature_facts(function, name):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name[0] != "_"]
    named = [p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
    yield f"{name} requires {[p.name for p in named if p.default is p.empty]}"
    for position, parameter in enumerate(parameters):
        if parameter.kind is parameter.VAR_KEYWORD:
            (keywords,) = typing.get_args(parameter.annotation)
            yield from (f"{name} takes {keyword}" for keyword in keywords.__annotations__)
            continue
        yield f"{name} takes {parameter.name}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} at position {position}"
        if parameter.default is not parameter.empty:
            yield f"{name} has {parameter.name} = {parameter.default!r}"


def class_facts(kind, name):
    for base in kind.__mro__[1:-1]:
        if base.__module__ == "builtins" or base.__name__ in verifier.__all__:
            yield f"{name} is a {base.__name__}"
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    inherited = dir(KeyboardInterrupt) if issubclass(kind, BaseException) else ()
    for member in {*dir(kind), *(field.name for field in fields)}.difference(inherited):
        if member == "_repr_html_" or not member.startswith("_"):
            yield f"{name} has {member}"
            if inspect.isfunction(getattr(kind, member, None)):
                yield from signature_facts(getattr(kind, member), f"{name}.{member}")


def python_facts(module):
    for member in module.__all__:
        value, name = getattr(module, member), f"{module.__name__}.{member}"
        yield f"{name} exists"
        if inspect.ismodule(value):
            yield from python_facts(value)
        else:
            yield from (class_facts if inspect.isclass(value) else signature_facts)(value, name)


def key_paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from key_paths(inner, f"{path}[]")


def output_facts():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
        for name, content in FILES.items():
            Path(name).write_text(content)
        for line in RUNS.strip().splitlines():
            printed = io.TextIOWrapper(io.BytesIO(), write_through=True)
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()):
                code = run([*shlex.split(line), "--json"])
            yield f"`{line}` exits with {code}"
            for record in printed.buffer.getvalue().splitlines():
                yield from (f"`{line}` prints {path}" for path in key_paths(json.loads(record)))
        for path in ("c.json", "results/records.jsonl", "bundled/bundle.json"):
            yield from (f"{path} holds {key}" for key in json.loads(Path(path).read_text()))


def facts():
    return {*command_facts(cli, "verifier"), *python_facts(verifier), *output_facts()}


if __name__ == "__main__":
    print("\n".join(sorted(facts())))
