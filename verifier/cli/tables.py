"""`verifier table`."""

from typing import Any

import click

import verifier
from verifier.cli import flags as shared
from verifier.cli.output import (
    EXIT_FAILED,
    EXIT_USAGE,
    StatusLine,
    complain,
    emit,
    exit_code,
    print_json,
    printed,
)
from verifier.cli.reading_flags import reading_flags

_BAR_WIDTH = 24


@click.command()
@click.argument("sources", metavar="SOURCE..", nargs=-1, required=True)
@click.option("--of", default="ldim", metavar="NAMES", help="Such as ldim,dual_vc,good(1/3).")
@click.option("--map", metavar="FILE.py:function", help="Apply it to each class first.")
@click.option("--to", type=click.Choice(["text", "csv", "markdown", "latex"]), default="text")
@click.option("--summary", is_flag=True, help="Count each combination of values.")
@click.option("--plot", metavar="OUT", help="Against the first range, as .svg, .pdf or .png.")
@shared.prove_flag
@shared.certificates_flag
@click.option("--checkpoint", metavar="FILE", help="Keep finished cells here, and resume from it.")
@click.option("--cell-limit", default=60.0, metavar="SECONDS", help="For each cell. Default: 60.")
@shared.time_limit_flag()
@shared.runner_flags
@shared.engine_flags
@shared.json_flag
@reading_flags
def table(sources: tuple[str, ...], to: str, summary: bool, as_json: bool, **flags: Any) -> int:
    """Tabulate quantities over files and families.

    A SOURCE is a file, a stream of graphs, or a quoted family whose arguments may be ranges or
    lists: 'boxes 3..12 2', 'paley 5,13', or 'mine.py:my_family 2..6' for a function of your own.
    """
    if as_json:
        shared.refuse_flags(lambda name: name == "to", "JSON")
    is_streamed = as_json and not summary

    def work(status: StatusLine) -> "verifier.TableResult":
        def print_row(row: "verifier.TableRow") -> None:
            status.erase()
            print_json(row.to_json())

        return verifier.table(
            sources,
            summary=summary or (is_streamed and not flags["plot"]),  # printed rows are not kept
            on_row=print_row if is_streamed else None,
            progress=lambda done, known: status.show(_bar(done, known)),
            **flags,
        )

    def show(result: "verifier.TableResult") -> None:
        if not as_json:
            emit(result.render(to))
        elif summary:
            for combination in result.summary or ():
                print_json(combination.to_json())
        for note in result.notes:
            if as_json or to != "text":
                complain(note, 0)
            else:
                emit(f"{note}\n")
        for error in result.errors:
            complain(error, 0)

    result = printed(work, show)
    if result.stopped != "interrupt" and (result._has_failed_cell or result._has_bad_row):
        return EXIT_FAILED if result._has_failed_cell else EXIT_USAGE
    return exit_code(result.stopped)


def _bar(done: int, known: int) -> str:
    filled = _BAR_WIDTH * done // max(known, 1)
    return f"[{'#' * filled:{_BAR_WIDTH}}] {done:,} of {known:,} cells"


COMMANDS = [table]
