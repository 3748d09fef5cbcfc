"""The command `bench`."""

import json
from typing import Any

import click

import verifier
from verifier.cli import flags as shared
from verifier.cli.output import (
    EXIT_FAILED,
    StatusLine,
    complain,
    exit_code,
    print_lines,
)
from verifier.words import printable


@click.command()
@click.argument("suite")
@click.option(
    "--solver", "solvers", multiple=True, required=True, help="Repeat for each; or search."
)
@click.option("--out", required=True, metavar="DIR", help="For all output. A rerun resumes.")
@click.option("--encoding", "encodings", multiple=True, help="Repeat to compare encodings.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Per run. Default: the suite's.")
@click.option(
    "--memory-limit", type=float, default=4096, metavar="MB", help="Per run. Default: 4096."
)
@click.option(
    "--value-limit",
    type=float,
    metavar="SECONDS",
    help="For each true value. Default: --time-limit, up to 60.",
)
@click.option("--seed", type=int, multiple=True, metavar="N", help="Repeat for a run with each.")
@shared.runner_flags
@shared.json_flag
def bench(as_json: bool, **flags: Any) -> int:
    """Compare solvers. SUITE is quick, standard, a TOML file or a folder."""
    with StatusLine() as status:
        result = verifier.bench(progress=status.show, **flags)
    print_lines(
        [
            json.dumps(result.to_json())
            if as_json
            else f"{result}\nAll is in {printable(flags['out'])}"
        ]
    )
    for record in result.wrong:
        said = "yes" if record["answer"] else "no"
        why = record["detail"] or "the true value says otherwise"
        complain(
            f"WRONG ANSWER: {record['entrant']} said {said} to {record['instance']}; {why}",
            EXIT_FAILED,
        )
    return EXIT_FAILED if result.wrong else exit_code(result.stopped)


COMMANDS = [bench]
