"""`verifier refute`, `verifier maximise` and `verifier extremal`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

import verifier
from verifier.catalogue import QUESTIONS
from verifier.cli import flags as shared
from verifier.cli.output import complain, exit_code, print_result, printed

_search_flags = shared.together(
    click.option("-o", "--output", metavar="MATRIX", help="Save the class."),
    shared.certificates_flag,
    click.option("--checkpoint", metavar="FILE", help="Record finished jobs here, to resume from."),
    shared.runner_flags,
    shared.json_flag,
)
_group_flag = click.option(
    "--group", metavar="G", help="Only what it preserves: cyclic, dihedral or '(0 1 2)(3 4),(0 3)'."
)
_prove_flag = click.option(
    "--prove/--no-prove",
    default=None,
    help="Verify a proof of all that is ruled out. Default: within a budget.",
)


@click.command(
    context_settings={"ignore_unknown_options": True},  # a claim may start with a minus
    epilog=f"The questions are {', '.join(q for q in QUESTIONS if q != 'excellent')}.",
)
@click.argument("claim")
@click.option(
    "--max-points",
    type=int,
    metavar="N",
    help="Default: all classes on 5, and samples beyond. Past 10 there are only samples.",
)
@click.option("--graphs", is_flag=True, help="Among simple graphs. Default: all on 7 vertices.")
@click.option("--closed", is_flag=True, help="Use a graph's closed neighbourhoods.")
@click.option(
    "--among", multiple=True, metavar="SOURCE", help="Only a file's or a family's classes."
)
@click.option("--all", is_flag=True, help="With --among: list every counterexample.")
@click.option("--max-concepts", type=int, metavar="M", help="Only classes with at most so many.")
@click.option("--points", type=int, metavar="N", help="Exactly so many, and not the fewest.")
@_group_flag
@_prove_flag
@shared.time_limit_flag()
@shared.seed_flag
@_search_flags
def refute(among: tuple[str, ...], **flags: Any) -> int:
    """Smallest class that breaks a claim.

    \b
    For example:  verifier refute 'halfgraph_chain <= 2 -> ldim <= 3'
    Quantities:   a question such as ldim, dual_ldim, halfgraph_le or good(1/3); points, concepts
    Conditions:   uniform(3), maximum, ample, intersection_closed, antichain
    Operators:    + - * ^ lg min max binom   < <= == != >= >   not and or ->
    """
    return _search(verifier.refute, "counterexample", among=list(among) or None, **flags)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("quantity")
@click.option("--where", metavar="CLAIM", help="What the classes must satisfy.")
@click.option("--points", type=int, required=True, metavar="N", help="Exactly so many.")
@click.option("--graphs", is_flag=True, help="Among simple graphs.")
@click.option("--closed", is_flag=True, help="Use a graph's closed neighbourhoods.")
@_group_flag
@_prove_flag
@shared.time_limit_flag(60)
@shared.seed_flag
@_search_flags
def maximise(**flags: Any) -> int:
    """Largest value among the classes of one size.

    \b
    For example:  verifier maximise concepts --where 'uniform(3) and vc <= 2' --points 6
    QUANTITY and CLAIM are written as for refute.
    """
    return _search(verifier.maximise, "example", time_limit=None, **flags)


@click.command()
@click.option("--halfgraph", type=int, required=True, metavar="K", help="The largest size allowed.")
@shared.convention_flag
@click.option("--max-points", default=8, show_default=True, help="For the exact search.")
@shared.time_limit_flag(120)
@_search_flags
def extremal(**flags: Any) -> int:
    """Largest Ldim that small half-graphs allow."""
    return _search(verifier.extremal, "example", time_limit=None, **flags)


def _search(
    search: Callable[..., Any],
    field: str,
    output: str | None,
    as_json: bool,
    **flags: Any,
) -> int:
    """The result has its class in this `field`."""
    from verifier.runtime.files import make_folder, require_writable, write_atomically
    from verifier.sources import input_file
    from verifier.theorems.small_classes import as_text

    if output is not None:
        if flags["certificates"] is not None:
            make_folder(flags["certificates"])  # the class may be saved there too
        require_writable(
            output, inputs=(flags["checkpoint"], *map(input_file, flags.get("among") or ()))
        )
    result = printed(
        lambda status: search(progress=status.show, **flags), partial(print_result, as_json)
    )
    if output is not None and (matrix := getattr(result, field)) is not None:
        write_atomically(output, as_text(matrix))
    elif output is not None and getattr(result, "source", None):
        complain(f"{output} is not written, as the class is large; its source has it", 0)
    return exit_code(result.stopped)


COMMANDS = [refute, maximise, extremal]
