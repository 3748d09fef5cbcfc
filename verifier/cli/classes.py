"""The commands that show a class: `report`, `draw`, `convert` and `generate`."""

from typing import Any

import click

import verifier
from verifier.cli import flags as shared
from verifier.cli.output import (
    EXIT_FAILED,
    complain,
    emit,
    exit_code,
    print_about,
    print_lines,
    printed,
)
from verifier.cli.reading_flags import reading_flags, take_reading_flags

_TO_HELP = (
    "matrix, csv, tsv, json, latex, npy, sets, edges, cxt, "
    "mtx, dimacs, graph6, sparse6, graphml or gml."
)
_WITH_NAMES = {"matrix": "csv", **{each: each for each in ("csv", "tsv", "json", "cxt")}}


@click.command()
@click.argument("file")
@click.option("--html", metavar="OUT", help="Write one self-contained page, with pictures.")
@click.option(
    "--epsilon", default="1/4", show_default=True, metavar="E", help="For good and excellent sets."
)
@click.option("--all", is_flag=True, help="Add every other question.")
@click.option("--bounds", is_flag=True, help="List the bounds that hold, too.")
@click.option("--prove/--no-prove", default=None, help="Default: with the time that is left.")
@shared.certificates_flag
@shared.threads_flag
@shared.seed_flag
@shared.time_limit_flag(60)
@shared.json_flag
@reading_flags
def report(file: str, html: str | None, bounds: bool, as_json: bool, **flags: Any) -> int:
    """Every quantity and bound at a glance."""
    from pathlib import PurePath

    from verifier.render.html import page
    from verifier.runtime.files import display_name, require_writable, write_atomically

    if html is not None:
        require_writable(html, inputs=(file,))
    data = verifier.read(file, **take_reading_flags(flags))
    result = printed(
        lambda status: verifier.report(data, time_limit=None, progress=status.bounds, **flags),
        lambda found: print_about(file, data, as_json, found, "\n".join(found._lines(bounds))),
    )
    if html is not None:
        write_atomically(html, page(PurePath(display_name(file)).name, result._repr_html_()))
    return EXIT_FAILED if result.holds is False else exit_code(result.stopped)


@click.command()
@click.argument("file")
@click.argument("certificate", required=False)
@click.option(
    "-o", "--output", required=True, metavar="OUT", help="Ending in .svg, .tex (TikZ) or .dot."
)
@click.option("--levels", type=int, metavar="N", help="Of a tree. Default: all of 5, or else 4.")
@click.option("--subtree", default="", metavar="PATH", help="Start below this path, such as 0110.")
@shared.time_limit_flag()
@reading_flags
def draw(
    file: str,
    certificate: str | None,
    output: str,
    levels: int | None,
    subtree: str,
    **reading: Any,
) -> int:
    """Draw the witness of a certificate, after checking it, or else the matrix itself."""
    from verifier.runtime.files import require_writable, write_atomically

    require_writable(output, inputs=(file, certificate))
    data = verifier.read(file, **reading)
    verdict = None if certificate is None else verifier.check(data, certificate)
    if verdict is not None and not verdict:
        return complain(f"the certificate is rejected: {verdict.reason}", EXIT_FAILED)
    format = output.rpartition(".")[2].lower()
    write_atomically(output, verifier.draw(data, verdict, format, levels=levels, subtree=subtree))
    return 0


@click.command()
@click.argument("file")
@click.option("--to", required=True, metavar="FORMAT", help=_TO_HELP)
@click.option("--dual", is_flag=True, help="Write the transposed matrix.")
@shared.time_limit_flag()
@reading_flags
def convert(file: str, to: str, dual: bool, **reading: Any) -> int:
    """Write the class in another format to standard output."""
    data = verifier.read(file, **reading)
    emit(verifier.convert(data.dual() if dual else data, to))
    return 0


@click.command()
@click.argument("family", required=False)
@click.argument("arguments", nargs=-1)
@click.option("--to", default="matrix", metavar="FORMAT", help="As for convert. Default: matrix.")
@click.option(
    "--names", is_flag=True, help="Keep the names of concepts and points, by writing CSV."
)
@shared.seed_flag
@shared.time_limit_flag()
def generate(
    family: str | None, arguments: tuple[str, ...], to: str, names: bool, seed: int
) -> int:
    """Write a named class to standard output, or list the families.

    The default is a bare matrix. With --names, the next command in a pipe knows the names too.
    """
    if names and to not in _WITH_NAMES:
        raise click.UsageError(f"--names does not go with --to {to}; choose csv, tsv, json or cxt")
    if family is not None:
        emit(
            verifier.convert(
                verifier.generate(family, *arguments, seed=seed), _WITH_NAMES[to] if names else to
            )
        )
        return 0
    from verifier.families import FAMILIES
    from verifier.render.text import table_lines

    print_lines(
        table_lines([(" ".join((name, *f.arguments)), f.summary) for name, f in FAMILIES.items()])
    )
    return 0


COMMANDS = [report, draw, convert, generate]
