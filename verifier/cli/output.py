"""Exit codes, and what goes to which stream."""

import json
import math
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from verifier import ConceptClass

EXIT_FAILED = 1
EXIT_USAGE = 2
EXIT_LIMIT = 3
EXIT_INTERRUPTED = 130

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


def complain(message: str, code: int) -> int:
    from verifier.render.words import printable

    click.echo(f"verifier: {printable(message)}", err=True)
    return code


def exit_code(stopped: str | None) -> int:
    return {None: 0, "interrupt": EXIT_INTERRUPTED}.get(stopped, EXIT_LIMIT)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_lines(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))


def heading(file: str, data: "ConceptClass") -> str:
    """How the file was read."""
    from verifier.files import display_name
    from verifier.render import words

    return f"{words.printable(display_name(file))}: {words.reading(data)}"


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
        self.show(
            f"{name}: {lower}, checking"
            if lower == upper
            else f"{name}: between {lower} and {upper}"
        )


@contextmanager
def status_line() -> Iterator[StatusLine]:
    status = StatusLine()
    try:
        yield status
    finally:
        if status.drawn:
            click.echo("\r\x1b[K", err=True, nl=False)
