"""`verifier check`."""

from typing import Any

import click

import verifier
from verifier.cli.flags import json_flag, time_limit_flag
from verifier.cli.output import EXIT_FAILED, print_about
from verifier.cli.reading_flags import reading_flags


@click.command()
@click.argument("file")
@click.argument("certificate")
@click.option(
    "--with",
    "checker",
    type=click.Choice(["native", "python"]),
    default="native",
    help="The fast checker, or the reference in plain Python.",
)
@time_limit_flag()
@json_flag
@reading_flags
def check(file: str, certificate: str, checker: str, as_json: bool, **reading: Any) -> int:
    """Accept or reject a certificate, with no solver."""
    data = verifier.read(file, **reading)
    verdict = verifier.check(data, certificate, checker=checker)
    print_about(file, data, as_json, verdict)
    return 0 if verdict.accepted else EXIT_FAILED


COMMANDS = [check]
