"""`verifier check` and `verifier bundle`."""

from typing import Any

import click

import verifier
from verifier.cli.flags import json_flag, refuse_flags, time_limit_flag
from verifier.cli.output import EXIT_FAILED, EXIT_LIMIT, complain, print_about, print_result
from verifier.cli.reading_flags import reading_flags


@click.command(short_help="Accept or reject a certificate or a bundle.")
@click.argument("file")
@click.argument("certificate", required=False)
@click.option(
    "--with",
    "checker",
    type=click.Choice(["native", "python", "lean"]),
    default="native",
    help="The fast checker, the reference in plain Python, or the one that is proved correct.",
)
@time_limit_flag()
@json_flag
@reading_flags
def check(file: str, certificate: str | None, checker: str, as_json: bool, **reading: Any) -> int:
    """Accept or reject a certificate, or every claim of a bundle's folder, with no solver."""
    if certificate is None:
        refuse_flags(reading.__contains__, "a bundle")
        return _report(verifier.check_bundle(file, checker=checker, progress=_tell), as_json)
    data = verifier.read(file, **reading)
    verdict = verifier.check(data, certificate, checker=checker, progress=_tell)
    print_about(file, data, as_json, verdict)
    return 0 if verdict else EXIT_FAILED if verdict.assurance is None else EXIT_LIMIT


@click.command()
@click.argument("file")
@click.argument("certificate")
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder to write.")
@click.option("--lean", is_flag=True, help="Add a Lean project with a theorem about the matrix.")
@time_limit_flag()
@json_flag
@reading_flags
def bundle(
    file: str, certificate: str, output: str, lean: bool, as_json: bool, **reading: Any
) -> int:
    """Put a certificate, its matrix and a checker in a folder that stands alone."""
    return _report(
        verifier.bundle(verifier.read(file, **reading), certificate, output, lean=lean), as_json
    )


def _report(result: "verifier.BundleResult", as_json: bool) -> int:
    print_result(as_json, result)
    return 0 if result else EXIT_LIMIT if result.claims else EXIT_FAILED


def _tell(message: str) -> None:
    complain(message, 0)


COMMANDS = [check, bundle]
