"""`verifier hodges`."""

from functools import partial
from typing import Any

import click

import verifier
from verifier.cli import flags as shared
from verifier.cli.output import (
    EXIT_FAILED,
    StatusLine,
    exit_code,
    print_about,
    print_json,
    print_lines,
    printed,
)
from verifier.cli.reading_flags import reading_flags, take_reading_flags
from verifier.runtime.errors import InputError

_SWEEP_ONLY = ("max_points", "max_concepts", "random_classes", "output")
_SWEEP_TAKES = (*_SWEEP_ONLY, "sweep", "engine", "threads", "seed", "time_limit", "as_json")


@click.command()
@click.argument("file", required=False)
@shared.convention_flag
@shared.engine_flags
@shared.prove_flag
@shared.certificates_flag
@shared.time_limit_flag(60, unless="sweep")
@shared.json_flag
@reading_flags
@click.option("--sweep", is_flag=True, help="Test many small classes, and compare the engines.")
@click.option("--max-points", type=int, default=4, show_default=True, help="For the sweep.")
@click.option("--max-concepts", type=int, default=16, show_default=True, help="For the sweep.")
@click.option("--random", "random_classes", type=int, help="Sweep so many random classes, not all.")
@click.option("-o", "--output", metavar="MATRIX", help="For a failure. Default: a new file here.")
def hodges(file: str | None, sweep: bool, as_json: bool, **flags: Any) -> int:
    """Test the bounds between trees and half-graphs."""
    if sweep == (file is not None):
        raise InputError("hodges takes either FILE or --sweep")
    if file is None:
        shared.refuse_flags(lambda name: name not in _SWEEP_TAKES, "a sweep")
        return _sweep(as_json, flags)
    shared.refuse_flags(lambda name: name in _SWEEP_ONLY, "one class")
    data = verifier.read(file, **take_reading_flags(flags))
    options = {name: value for name, value in flags.items() if name not in _SWEEP_ONLY}
    result = printed(
        lambda status: verifier.hodges(data, time_limit=None, progress=status.bounds, **options),
        partial(print_about, file, data, as_json),
    )
    return EXIT_FAILED if result.holds is False else exit_code(result.stopped)


def _sweep(as_json: bool, flags: dict[str, Any]) -> int:
    from itertools import count
    from pathlib import Path

    from verifier.theorems.sweep import sweep_lines

    unused = (name for n in count(1) if not Path(name := f"sweep-failure-{n}.txt").exists())
    saved = flags["output"] or next(unused)
    with StatusLine() as status:
        result = verifier.sweep(
            flags["max_points"],
            random_classes=flags["random_classes"],
            max_concepts=flags["max_concepts"],
            engines=("search", "sat", "ilp") if flags["engine"] == "auto" else (flags["engine"],),
            seed=flags["seed"],
            save=saved,
            jobs=flags["threads"],
            progress=lambda done: status.show(f"{done:,} classes"),
        )
    if as_json:
        print_json(result.to_json() | {"saved": saved if result.failure else None})
    else:
        print_lines(sweep_lines(result, saved))
    return EXIT_FAILED if result.failure else exit_code(result.stopped)


COMMANDS = [hodges]
