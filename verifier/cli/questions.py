"""The commands that ask one question."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

import verifier
from verifier.catalogue import QUESTIONS
from verifier.cli.flags import WithParameters, question_flags
from verifier.cli.output import (
    EXIT_INTERRUPTED,
    StatusLine,
    complain,
    exit_code,
    heading,
    print_json,
    print_lines,
)
from verifier.cli.reading_flags import take_reading_flags
from verifier.runtime.errors import InputError
from verifier.runtime.words import interval, printable

if TYPE_CHECKING:
    from verifier import ConceptClass, Result

_COMPETITION = {True: ("SATISFIABLE", 10), False: ("UNSATISFIABLE", 20), None: ("UNKNOWN", 0)}


def question_command(name: str) -> Callable[[Callable[..., int]], click.Command]:
    command = click.command(
        name.replace("_", "-"), cls=WithParameters, question=name, help=QUESTIONS[name]
    )
    return lambda run: command(click.argument("file")(question_flags(run)))


def plain_command(name: str) -> click.Command:
    return question_command(name)(lambda **flags: run_question(name, **flags))


def run_question(name: str, file: str, *, as_json: bool, competition: bool, **flags: Any) -> int:
    from verifier.engines.result import one_line
    from verifier.runtime.files import require_writable
    from verifier.runtime.jobs.worker import shared_worker

    if competition and flags["at_least"] is None and flags.get("test") is None:
        raise InputError("--competition needs --at-least")
    if competition and as_json:
        raise InputError("--competition and --json each want the output to themselves")
    if flags["certificate"] is not None:
        require_writable(flags["certificate"], inputs=(file,))
    reading = take_reading_flags(flags)
    only_one = competition or flags["certificate"] is not None
    classes, many = (
        ([verifier.read(file, **reading)], False) if only_one else _classes(file, reading)
    )

    code = 0
    with shared_worker():
        for data in classes:
            result = _ask(name, data, flags)
            code = max(code, exit_code(result.stopped))
            if as_json:
                print_json(result.to_json())
            elif many:
                print_lines([one_line(result)])
            elif competition:
                verdict, answered = _COMPETITION[result.answer]
                comments = _describe(file, data, result, flags["certificate"])
                print_lines([*(f"c {line}".rstrip() for line in comments), f"s {verdict}"])
                return code if code == EXIT_INTERRUPTED else answered
            else:
                print_lines(_describe(file, data, result, flags["certificate"]))
            if result.stopped in ("memory", "solver"):  # the next class may be easier
                complain("; ".join(result.notes), code)
            elif result.stopped:
                break
    return code


def _classes(file: str, reading: dict[str, Any]) -> tuple[Iterable["ConceptClass"], bool]:
    """The classes, and whether there may be several. A stream of graphs is not read ahead."""
    classes = verifier.read_each(file, **reading)
    if file == "-" and reading["format"] in ("graph6", "sparse6"):
        return classes, True
    first = list(islice(classes, 2))
    return chain(first, classes), len(first) > 1


def _ask(name: str, data: "ConceptClass", flags: dict[str, Any]) -> "Result":
    ask: Callable[..., Result] = getattr(verifier, name)
    with StatusLine() as status:
        try:
            return ask(data, progress=partial(status.bounds, name), **flags)
        except verifier.Interrupted as interruption:
            return interruption.result


def _describe(
    file: str, data: "ConceptClass", result: "Result", certificate: str | None
) -> list[str]:
    from verifier.engines.result import packed_certificate

    lines = [heading(file, data), str(result)]
    if certificate is not None and (saved := packed_certificate(result)) is not None:
        claim = interval(saved["lower"], saved["upper"])
        lines += ["", f"Certificate ({claim}): {printable(certificate)}"]
    return "\n".join(lines).splitlines()


COMMANDS = [plain_command(name) for name in QUESTIONS]
