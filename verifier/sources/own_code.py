"""Running a user's `FILE.py:function`.

A class is built in a process of its own, as only a kill stops a rule that is inside compiled code.
"""

import inspect
import runpy
import sys
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from traceback import walk_tb
from typing import Any

from verifier.families.building import NoMemberError
from verifier.formats.objects import from_object
from verifier.formats.options import ReadOptions
from verifier.model.concept_class import ConceptClass
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import EngineError, InputError, OutOfTimeError, TooLargeError
from verifier.runtime.jobs.worker import Worker, allow

# The path of imports and the standard output belong to all threads.
_one_at_a_time = threading.RLock()


class Builder:
    """One process serves all the functions of a command, and keeps each file loaded."""

    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = seconds  # for each call
        self._worker = Worker(is_heard=True)
        weakref.finalize(self, self._worker.stop)

    def parameters(self, path: str, name: str) -> list[str]:
        """Their names. It raises if there is no such function."""
        return list(self._run(path, name, None))

    def build(self, path: str, name: str, arguments: Sequence[object]) -> ConceptClass:
        if all(isinstance(each, str | int | float | ConceptClass) for each in arguments):
            made: ConceptClass = self._run(path, name, arguments)
            return made
        return built(function_in(path, name), path, name, arguments)  # they may not travel

    def _run(self, path: str, name: str, arguments: Sequence[object] | None) -> Any:
        overall = Deadline.after(None)

        def tick() -> None:
            overall.tick()
            if not self._worker.deadline.remaining():
                raise InputError(f"{path} ran past the limit of {self._seconds} s")

        try:
            return self._worker.run(partial(_serve, path, name, arguments, self._seconds), tick)
        except (EngineError, TooLargeError) as error:
            raise InputError(f"{path}: {error}".replace("the solver's", "its")) from None


def _serve(
    path: str, name: str, arguments: Sequence[object] | None, seconds: float | None
) -> ConceptClass | list[str]:
    if seconds is not None:
        allow(seconds)
    function = _loaded(path, name)
    if arguments is None:
        with suppress(ValueError):  # not every function has a signature
            listed = inspect.signature(function).parameters.values()
            return [each.name for each in listed if each.kind <= each.POSITIONAL_OR_KEYWORD]
        return []
    return built(function, path, name, arguments)


def built(
    function: Callable[..., Any], path: str, name: str, arguments: Sequence[object]
) -> ConceptClass:
    with users_code(path):
        made = function(*map(as_number, arguments))
    if made is None:
        raise NoMemberError(f"{name} returned nothing; it should return a class")
    shown = (f"of {a.description}" if isinstance(a, ConceptClass) else a for a in arguments)
    description = " ".join(map(str, (f"{path}:{name}", *shown)))
    return replace(from_object(made, ReadOptions()), description=description)


def function_in(path: str, name: str) -> Callable[..., Any]:
    if not Path(path).is_file():
        raise InputError(f"{path}: there is no such file")
    with users_code(path):
        function: Callable[..., Any] | None = runpy.run_path(path).get(name)
    if not callable(function):
        raise InputError(f"{path} has no function {name!r}")
    return function


_loaded = cache(function_in)


@contextmanager
def users_code(path: str) -> Iterator[None]:
    """It may import its neighbours, and what it prints must not get into our output."""
    folder = str(Path(path).resolve().parent)
    with _one_at_a_time, redirect_stdout(sys.stderr):
        sys.path.append(folder)
        try:
            yield
        except (Exception, SystemExit) as error:
            if isinstance(error, OutOfTimeError) and not Deadline.after(None).remaining():
                raise
            frames = walk_tb((error.__cause__ or error).__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == path]
            place = f"{path}, line {lines[-1]}" if lines else path
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            raise InputError(f"{place}: {kind}{error}") from error
        finally:
            sys.path.remove(folder)


def as_number(argument: object) -> object:
    """A word that is no number stays text."""
    for kind in (int, float) if isinstance(argument, str) and not argument.isalpha() else ():
        with suppress(ValueError):
            return kind(str(argument))
    return argument
