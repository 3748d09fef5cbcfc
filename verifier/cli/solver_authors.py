"""The commands for solver authors: `encode`, `decode` and `solvers`."""

import shutil
from typing import Any

import click

import verifier
from verifier.catalogue import QUESTIONS
from verifier.checking.assurance import NOT_CHECKED
from verifier.cli import flags as shared
from verifier.cli.output import (
    EXIT_FAILED,
    emit,
    print_about,
    print_json,
    print_lines,
)
from verifier.cli.reading_flags import reading_flags, take_reading_flags
from verifier.questions import pose

_formula_flags = shared.together(
    click.option("--at-least", type=int, metavar="N", help="The value asked about."),
    click.option(
        "--maximise",
        "--maximize",
        is_flag=True,
        help="In place of --at-least: an objective whose optimum gives the value.",
    ),
    shared.encoding_flag,
    shared.dual_flag,
    shared.time_limit_flag(),
    reading_flags,
)
_SPELLED = dict.fromkeys(each for name in QUESTIONS for each in (name, name.replace("_", "-")))
_NAMES = [prefix + name for prefix in ("", "dual_") for name in _SPELLED]
_question = click.argument("question", type=click.Choice(_NAMES), metavar="QUESTION")


@click.command(cls=shared.WithParameters)
@_question
@click.argument("file")
@click.option(
    "--to",
    type=click.Choice(["dimacs", "wcnf", "opb", "opb24", "lp", "mps"]),
    default="dimacs",
    show_default=True,
    help="With --maximise, dimacs means wcnf. opb24 has the header that proof logging needs.",
)
@_formula_flags
def encode(question: str, file: str, **flags: Any) -> int:
    """Write a question's formula to standard output."""
    data = verifier.read(file, **take_reading_flags(flags))
    emit(verifier.encode(question, data, **flags))
    return 0


@click.command(cls=shared.WithParameters)
@_question
@click.argument("file")
@click.argument("model")
@_formula_flags
@shared.json_flag
def decode(question: str, file: str, model: str, as_json: bool, **flags: Any) -> int:
    """Turn a solver's model into a checked witness."""
    data = verifier.read(file, **take_reading_flags(flags))
    result = verifier.decode(question, data, model, **flags)
    if result.witness is None:
        lines = [
            f"REJECTED: {result.reason}",
            f"Was it a model of the {result.encoding} encoding, with these flags?",
        ]
    else:
        posed = pose(result.question, data, result.dual, **result.parameters)
        bound = f"at most {result.upper}" if posed.minimises else f"at least {result.lower}"
        lines = [f"{posed.title}: {bound} ({result.assurance})"]
        lines += [f"Whether a better witness exists was {NOT_CHECKED}."] * result.maximise
        lines += ["", *posed.witness_lines(result.witness)]
    print_about(file, data, as_json, result, "\n".join(lines))
    return 0 if result.accepted else EXIT_FAILED


@click.command()
@shared.json_flag
def solvers(as_json: bool) -> int:
    """List the solvers and encodings, and what each can do."""
    from concept_encodings import formulas_of
    from verifier.checking.reference import rules_of
    from verifier.render.text import table_lines
    from verifier.solvers.external_backend import WELL_KNOWN
    from verifier.solvers.registry import DEFAULTS, SOLVERS, find_solver

    found = [*SOLVERS.values(), *(find_solver(name) for name in WELL_KNOWN if shutil.which(name))]
    listed = [
        {
            "name": s.name,
            "engine": s.engine,
            "proofs": s.proofs,
            "linear": s.engine == "ilp",
            "external": s.external,
            "default": DEFAULTS[s.engine] == s.name,
        }
        for s in found
    ]
    encodings = [
        {"question": name, "name": e.name, "kind": e.kind, "version": e.version}
        for name in QUESTIONS
        for e in (*formulas_of(name).encodings, *formulas_of(name).of_cells)
        if rules_of(name).has_one_formula
    ]
    if as_json:
        print_json({"solvers": listed, "encodings": encodings})
        return 0
    for table in (listed, encodings):
        cells = [
            ["yes" if cell is True else str(cell or "") for cell in row.values()] for row in table
        ]
        print_lines([*table_lines([list(table[0]), *cells]), ""])
    emit("--solver also takes any SAT-competition program, and bench takes `search`.\n")
    emit("Put {proof} in a program's command, and the checker gets its DRAT or LRAT proof.\n")
    return 0


COMMANDS = [encode, decode, solvers]
