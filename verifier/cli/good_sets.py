"""`verifier good` and `verifier excellent`, which have constructions besides their questions."""

from typing import Any

import click

import verifier
from verifier.cli.flags import (
    refuse_flags,
)
from verifier.cli.output import exit_code, print_about
from verifier.cli.questions import question_command, run_question
from verifier.cli.reading_flags import take_reading_flags
from verifier.runtime.errors import InputError

_SOLVER_FLAGS = {"test", "at_least", "engine", "solver", "encoding", "threads", "symmetry"}
_SOLVER_FLAGS |= {"prove", "certificate", "competition"}


@question_command("good")
@click.option("--partition", is_flag=True, help="Split all points into good parts.")
@click.option("--split", is_flag=True, help="Only the splitting construction, for any size.")
@click.option("--dual-ldim-at-most", "bound", type=int, help="--split, using or refuting this.")
def good(file: str, partition: bool, split: bool, bound: int | None, **flags: Any) -> int:
    split = split or bound is not None
    if not (partition or split):
        return run_question("good", file, **flags)
    if partition and split:
        raise InputError("--partition and --split are different questions; give one")
    refuse_flags(lambda name: name in _SOLVER_FLAGS, "--partition or --split")
    data = verifier.read(file, **take_reading_flags(flags))
    asked = {name: flags[name] for name in ("epsilon", "dual", "within")}
    result = (
        verifier.good_partition(data, **asked)
        if partition
        else verifier.good_by_splitting(data, **asked, dual_ldim_at_most=bound)
    )
    print_about(file, data, flags["as_json"], result, dual=flags["dual"])
    return exit_code(getattr(result, "stopped", None))


@question_command("excellent")
@click.option("--split", is_flag=True, help="Only the splitting construction, for any size.")
@click.option("--ldim-at-most", "bound", type=int, help="--split, using or refuting this.")
def excellent(file: str, split: bool, bound: int | None, **flags: Any) -> int:
    if not split and bound is None:
        return run_question("excellent", file, **flags)
    refuse_flags(lambda name: name in _SOLVER_FLAGS - {"certificate"}, "--split")
    data = verifier.read(file, **take_reading_flags(flags))
    asked = {name: flags[name] for name in ("epsilon", "dual", "certificate")}
    result = verifier.excellent_by_splitting(data, **asked, ldim_at_most=bound)
    print_about(file, data, flags["as_json"], result, dual=flags["dual"])
    return exit_code(result.stopped)


COMMANDS = [good, excellent]
