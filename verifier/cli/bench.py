"""The command `bench`."""

from functools import partial
from typing import Any

import click

import verifier
from verifier.cli import flags as shared
from verifier.cli.output import (
    EXIT_FAILED,
    complain,
    exit_code,
    print_lines,
    print_result,
    printed,
)
from verifier.runtime.words import printable


@click.command()
@click.argument("suite")
@click.option("--solver", "solvers", multiple=True, help="Repeat for each; or search.")
@click.option("--out", metavar="DIR", help="For all results. A rerun resumes.")
@click.option("--export", metavar="DIR", help="Write the formulas and their certified answers.")
@click.option("--encoding", "encodings", multiple=True, help="Repeat to compare encodings.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Per run. Default: the suite's.")
@click.option(
    "--memory-limit", type=float, default=4096, metavar="MB", help="Per run. Default: 4096."
)
@click.option(
    "--value-limit",
    type=float,
    metavar="SECONDS",
    help="For each true value. Default: the suite's, or --time-limit up to 60.",
)
@click.option("--seed", type=int, multiple=True, metavar="N", help="Repeat for a run with each.")
@click.option("--shuffle", is_flag=True, help="Let each seed reorder variables and clauses.")
@click.option("--prove", is_flag=True, help="Have built-in solvers write proofs too, if they can.")
@click.option(
    "--check-limit",
    type=float,
    metavar="SECONDS",
    help="For checking each proof. Default: ten times the time limit.",
)
@shared.runner_flags
@shared.json_flag
def bench(as_json: bool, **flags: Any) -> int:
    """Compare solvers, or export formulas.

    SUITE is quick, standard, hard, a TOML file or a folder.
    """
    from verifier.benchmarking.result import faults

    folders = " and ".join(printable(flags[name]) for name in ("out", "export") if flags[name])
    result = printed(
        lambda status: verifier.bench(progress=status.show, **flags), partial(print_result, as_json)
    )
    if not as_json and (result.records or result.exported):
        print_lines([f"All is in {folders}"])
    found = faults(result)
    for fault in found:
        complain(fault, EXIT_FAILED)
    return EXIT_FAILED if found else exit_code(result.stopped)


COMMANDS = [bench]
