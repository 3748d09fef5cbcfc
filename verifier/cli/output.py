"""Exit codes, and what goes to which stream."""

import json
import math
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

import click

from verifier.runtime.clock import handing_over
from verifier.runtime.errors import WriteError
from verifier.runtime.words import interval, printable

if TYPE_CHECKING:
    from verifier import ConceptClass

Value = TypeVar("Value")

EXIT_FAILED = 1
EXIT_USAGE = 2
EXIT_LIMIT = 3
EXIT_INTERRUPTED = 130
EXIT_CLOSED_PIPE = 141  # as for a program that SIGPIPE ends

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


def complain(message: str, code: int) -> int:
    with suppress(OSError):  # the terminal may be gone
        click.echo(f"verifier: {printable(message)}", err=True)
    return code


def exit_code(stopped: str | None) -> int:
    return {None: 0, "interrupt": EXIT_INTERRUPTED}.get(stopped, EXIT_LIMIT)


def emit(content: str | bytes) -> None:
    try:
        with handing_over:
            click.echo(content, nl=False)
    except BrokenPipeError:  # click would exit with 1, which means "rejected"
        raise click.exceptions.Exit(EXIT_CLOSED_PIPE) from None


def print_json(value: object) -> None:
    emit(json.dumps(value) + "\n")


def print_lines(lines: Iterable[str]) -> None:
    emit("\n".join(lines) + "\n")


def printed(work: Callable[["StatusLine"], Value], show: Callable[[Value], None]) -> Value:
    """A result is printed even if its files could not be written."""
    try:
        with StatusLine() as status:
            result = work(status)
    except WriteError as error:
        if error.partial is not None:
            show(error.partial)
        raise
    show(result)
    return result


class Printable(Protocol):
    def to_json(self) -> dict[str, Any]: ...


def print_result(as_json: bool, result: Printable) -> None:
    print_lines([json.dumps(result.to_json()) if as_json else str(result)])


def print_about(
    file: str,
    data: "ConceptClass",
    as_json: bool,
    result: Printable,
    text: str = "",
    **more: object,
) -> None:
    """A result about one class, with how its file was read."""
    from verifier.render.text import read_as

    if as_json:
        print_json(result.to_json() | more | {"read_as": read_as(data)})
    else:
        print_lines([heading(file, data), text or str(result)])


def heading(file: str, data: "ConceptClass") -> str:
    from verifier.render.text import read_as
    from verifier.runtime.files import display_name

    return f"{printable(display_name(file))}: {read_as(data)}"


class StatusLine:
    """One line on stderr that is redrawn during long work, and only on a terminal."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._due = self._start + _QUIET_SECONDS if sys.stderr.isatty() else math.inf
        self.drawn = False

    def show(self, status: str) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due, self.drawn = now + _REDRAW_SECONDS, True
            click.echo(f"\r{status} ({now - self._start:.0f} s)\x1b[K", err=True, nl=False)

    def bounds(self, name: str, lower: int, upper: int) -> None:
        state = f"{lower}, checking" if lower == upper else interval(lower, upper)
        self.show(f"{name}: {state}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.erase()

    def erase(self) -> None:
        if self.drawn:
            with suppress(OSError):
                click.echo("\r\x1b[K", err=True, nl=False)
