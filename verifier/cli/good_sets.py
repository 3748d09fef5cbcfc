"""`verifier good` and `verifier excellent`."""

from typing import Any

import click

import verifier
from verifier.cli.flags import (
    epsilon_flag,
    names_option,
    question_flags,
    refuse_flags,
    within_flag,
)
from verifier.cli.output import exit_code, print_about
from verifier.cli.questions import run_question
from verifier.cli.reading_flags import take_reading_flags
from verifier.errors import InputError

_SOLVER_FLAGS = (
    "test",
    "at_least",
    "engine",
    "solver",
    "encoding",
    "threads",
    "symmetry",
    "prove",
    "certificate",
    "competition",
)


@click.command()
@click.argument("file")
@epsilon_flag(required=True)
@within_flag
@names_option("--test", "P,..", "Decide if this set of points is good.")
@click.option("--partition", is_flag=True, help="Split all points into good parts.")
@click.option(
    "--split", is_flag=True, help="Run the splitting construction only; it suits any size."
)
@click.option(
    "--dual-ldim-at-most",
    "bound",
    type=int,
    metavar="D",
    help="--split, trusting or refuting this bound.",
)
@question_flags
def good(file: str, partition: bool, split: bool, bound: int | None, **flags: Any) -> int:
    """Largest ε-good set of points."""
    split = split or bound is not None
    if not (partition or split):
        return run_question("good", file, **flags)
    if partition and split:
        raise InputError("--partition and --split are different questions; give one")
    refuse_flags(lambda name: name in _SOLVER_FLAGS, "--partition or --split")
    from verifier.render.good_text import partition_lines, split_lines

    data = verifier.read(file, **take_reading_flags(flags))
    asked = data.dual() if flags["dual"] else data
    arguments = (asked, flags["epsilon"])
    if partition:
        parts = verifier.good_partition(*arguments, within=flags["within"])
        result, lines, stopped = parts.to_json(), partition_lines(parts, asked), parts.stopped
    else:
        found = verifier.good_by_splitting(
            *arguments, within=flags["within"], dual_ldim_at_most=bound
        )
        result, lines, stopped = found.to_json(), split_lines(found, asked), None
    print_about(file, data, flags["as_json"], result | {"dual": flags["dual"]}, lines)
    return exit_code(stopped)


@click.command()
@click.argument("file")
@epsilon_flag(required=True)
@names_option("--test", "C,..", "Decide if this set of concepts is excellent.")
@question_flags
def excellent(file: str, **flags: Any) -> int:
    """Largest ε-excellent set of concepts."""
    return run_question("excellent", file, **flags)


COMMANDS = [good, excellent]
