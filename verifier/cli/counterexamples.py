"""`verifier refute` and `verifier extremal`."""

from typing import TYPE_CHECKING, Any

import click

import verifier
from verifier.cli import flags as shared
from verifier.cli.output import exit_code, print_json, print_lines, status_line
from verifier.questions import QUESTIONS

if TYPE_CHECKING:
    from verifier import ExtremalResult, RefuteResult

_search_flags = shared.together(
    click.option("-o", "--output", metavar="MATRIX", help="Save the class."),
    click.option(
        "--certificates", metavar="DIR", help="Save a certificate for each of its values."
    ),
    click.option(
        "--checkpoint",
        metavar="FILE",
        help="Record finished jobs here, and skip those that it holds.",
    ),
    shared.runner_flags,
    shared.json_flag,
)


@click.command(
    context_settings={"ignore_unknown_options": True},  # a claim may start with a minus
    epilog=f"The questions are {', '.join(QUESTIONS)}.",
)
@click.argument("claim")
@click.option(
    "--max-points", type=int, metavar="N", help="Default: all classes on 5, and samples beyond."
)
@click.option("--max-concepts", type=int, metavar="M")
@click.option("--prove", is_flag=True, help="Verify a proof for each size that is ruled out.")
@shared.time_limit_flag()
@shared.seed_flag
@_search_flags
def refute(
    claim: str, output: str | None, certificates: str | None, as_json: bool, **flags: Any
) -> int:
    """Smallest class that breaks a claim.

    \b
    For example:  verifier refute 'halfgraph_chain <= 2 -> ldim <= 3'
    Quantities:   a question such as ldim, dual_ldim, halfgraph_le or good(1/3); points, concepts
    Operators:    + - * ^ lg min max   < <= == != >= >   not and or ->
    """
    _prepare(output, certificates, flags["checkpoint"])
    with status_line() as status:
        result = verifier.refute(claim, progress=status.show, **flags)
    return _finish(result, result.counterexample, output, certificates, as_json)


@click.command()
@click.option("--halfgraph", type=int, required=True, metavar="K", help="The largest size allowed.")
@shared.convention_flag
@click.option(
    "--max-points",
    type=int,
    default=8,
    show_default=True,
    help="For the exact search for examples.",
)
@shared.time_limit_flag(120)
@_search_flags
def extremal(output: str | None, certificates: str | None, as_json: bool, **flags: Any) -> int:
    """Largest Ldim that small half-graphs allow."""
    _prepare(output, certificates, flags["checkpoint"])
    with status_line() as status:
        result = verifier.extremal(time_limit=None, progress=status.show, **flags)
    return _finish(result, result.example, output, certificates, as_json)


def _prepare(output: str | None, certificates: str | None, checkpoint: str | None) -> None:
    from verifier.files import make_folder, require_writable

    if certificates is not None:
        make_folder(certificates)
    if output is not None:
        require_writable(output, inputs=(checkpoint,))


def _finish(
    result: "RefuteResult | ExtremalResult",
    matrix: list[list[int]] | None,
    output: str | None,
    certificates: str | None,
    as_json: bool,
) -> int:
    from verifier.files import write_atomically
    from verifier.synthesis.session import save_certificates
    from verifier.theorems.small_classes import as_text

    if as_json:
        print_json(result.to_json())
    else:
        print_lines([str(result)])
    if matrix is not None and output is not None:
        write_atomically(output, as_text(matrix))
    if certificates is not None:
        save_certificates(result.measurements, certificates)
    return exit_code(result.stopped)


COMMANDS = [refute, extremal]
