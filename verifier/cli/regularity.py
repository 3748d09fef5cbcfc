"""`verifier regularity`."""

from functools import partial
from typing import Any

import click

import verifier
from verifier.cli import flags as shared
from verifier.cli.output import StatusLine, exit_code, print_about
from verifier.cli.reading_flags import reading_flags, take_reading_flags
from verifier.runtime.words import printable


@click.command()
@click.argument("file")
@click.option("--epsilon", required=True, metavar="E", help="In (0, 1/2], exactly: 1/4 or 0.28.")
@click.option("--equitable/--no-equitable", default=True, help="Sizes differ by at most 1.")
@click.option("--certificate", metavar="OUT", help="Write it, for check and draw; .gz compresses.")
@click.option(
    "--prove/--no-prove",
    default=None,
    help="Decide whether the parts are excellent. Default: up to 100 vertices.",
)
@click.option("--solver", metavar="NAME", help="The ILP solver, for small graphs.")
@shared.seed_flag
@shared.time_limit_flag()
@shared.json_flag
@reading_flags
def regularity(file: str, as_json: bool, **flags: Any) -> int:
    """Few good parts of a graph, with no irregular pair.

    It looks for fewer parts until the time limit, or without one for a fixed amount of work.
    """
    data = verifier.read(file, **take_reading_flags(flags))
    with StatusLine() as status:
        result = verifier.regularity(data, progress=partial(status.bounds, "parts"), **flags)
    saved = f"\n\nCertificate: {printable(path)}" if (path := flags["certificate"]) else ""
    print_about(file, data, as_json, result, "" if as_json else f"{result}{saved}")
    return exit_code(result.stopped)


COMMANDS = [regularity]
