"""`verifier check`."""

from typing import Any

import click

import verifier
from verifier.cli.flags import json_flag
from verifier.cli.output import EXIT_FAILED, heading, print_json, print_lines
from verifier.cli.reading_flags import reading_flags


@click.command()
@click.argument("file")
@click.argument("certificate")
@json_flag
@reading_flags
def check(file: str, certificate: str, as_json: bool, **reading: Any) -> int:
    """Accept or reject a certificate, with no solver."""
    from verifier.render import text

    data = verifier.read(file, **reading)
    verdict = verifier.check(data, certificate)
    if as_json:
        print_json(verdict.to_json())
    else:
        print_lines([heading(file, data), *text.check_lines(verdict)])
    return 0 if verdict.accepted else EXIT_FAILED


COMMANDS = [check]
