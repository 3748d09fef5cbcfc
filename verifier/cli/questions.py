"""The commands that ask one question."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import click

import verifier
from verifier.cli.flags import convention_flag, question_flags, take_reading_flags
from verifier.cli.output import (
    EXIT_INTERRUPTED,
    complain,
    exit_code,
    heading,
    print_json,
    print_lines,
    status_line,
)
from verifier.clock import Deadline
from verifier.errors import InputError

if TYPE_CHECKING:
    from verifier import ConceptClass, Result

_COMPETITION = {True: ("SATISFIABLE", 10), False: ("UNSATISFIABLE", 20), None: ("UNKNOWN", 0)}


@click.command()
@click.argument("file")
@question_flags
def ldim(file: str, **flags: Any) -> int:
    """Littlestone dimension, with both bounds checked."""
    return run_question("ldim", file, **flags)


@click.command()
@click.argument("file")
@convention_flag
@question_flags
def halfgraph(file: str, **flags: Any) -> int:
    """Size of the largest half-graph."""
    return run_question("halfgraph", file, **flags)


@click.command()
@click.argument("file")
@question_flags
def vc(file: str, **flags: Any) -> int:
    """VC dimension."""
    return run_question("vc", file, **flags)


def run_question(
    name: str,
    file: str,
    *,
    time_limit: float | None,
    as_json: bool,
    competition: bool,
    **flags: Any,
) -> int:
    deadline = Deadline.after(time_limit)
    from verifier.files import require_writable
    from verifier.render import words

    if competition and flags["at_least"] is None and flags.get("test") is None:
        raise InputError("--competition needs --at-least")
    if competition and as_json:
        raise InputError("--competition and --json each want the output to themselves")
    if flags["certificate"] is not None:
        require_writable(flags["certificate"], inputs=(file,))
    data = verifier.read(file, time_limit=deadline.seconds(), **take_reading_flags(flags))
    ask: Callable[..., Result] = getattr(verifier, name)
    with status_line() as status:
        try:
            result = ask(
                data,
                time_limit=deadline.seconds(),
                progress=partial(status.bounds, name),
                **flags,
            )
        except verifier.Interrupted as interruption:
            result = interruption.result

    asked = data.dual() if result.dual and not as_json else data
    lines = [] if as_json else [heading(file, data), *_describe(result, asked)]
    if result.certificate is not None and flags["certificate"] is not None:
        claim = words.interval(result.certificate["lower"], result.certificate["upper"])
        lines += ["", f"Certificate ({claim}): {words.printable(flags['certificate'])}"]
    code = exit_code(result.stopped)
    if as_json:
        print_json(result.to_json())
    elif competition:
        verdict, answered = _COMPETITION[result.answer]
        print_lines([*(f"c {line}".rstrip() for line in lines), f"s {verdict}"])
        return code if code == EXIT_INTERRUPTED else answered
    else:
        print_lines(lines)
    if result.stopped == "memory":
        complain("; ".join(result.notes), code)
    return code


def _describe(result: "Result", data: "ConceptClass") -> Iterator[str]:
    from verifier.render import good_text, text

    if isinstance(result, verifier.SetResult):
        return good_text.set_result_lines(result, data)
    return text.result_lines(result, data)


COMMANDS = [ldim, halfgraph, vc]
