"""Exit codes, and what goes to which stream."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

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


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """One line on stderr that is redrawn during long work, and only on a terminal."""
    start = time.monotonic()
    due, drawn = start + _QUIET_SECONDS, False
    terminal = sys.stderr.isatty()

    def show(status: str) -> None:
        nonlocal due, drawn
        if terminal and (now := time.monotonic()) >= due:
            due, drawn = now + _REDRAW_SECONDS, True
            click.echo(f"\r{status} ({now - start:.0f} s)\x1b[K", err=True, nl=False)

    try:
        yield show
    finally:
        if drawn:
            click.echo("\r\x1b[K", err=True, nl=False)
