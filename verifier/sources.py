"""From what a user names to classes: a file, a stream of graphs, or a family with ranges.

`FILE.py:function` runs the user's code. So a source must come from the command line or from a call
in Python, and never from a suite, a bundle or any other data file.
"""

import os
import re
import runpy
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, product
from pathlib import Path
from traceback import walk_tb
from typing import Any

from verifier.clock import Deadline, limited
from verifier.concept_class import ConceptClass
from verifier.errors import InputError, OutOfTimeError
from verifier.families import FAMILIES, build_family, parse_arguments
from verifier.families.building import NoMemberError
from verifier.files import display_name, file_of
from verifier.formats import read_classes
from verifier.formats.objects import from_object
from verifier.formats.options import ReadOptions

_OWN_FUNCTION = re.compile(r"(.+\.py):(\w+)(\s.*)?")
_RANGE = re.compile(r"(-?[0-9]{1,18})\.\.(-?[0-9]{1,18})")
_LONGEST_RANGE = 100_000

_Build = Callable[[Sequence[object]], ConceptClass]


@dataclass(frozen=True)
class Member:
    """One class of a source, or else why it could not be had."""

    name: str  # a file's name, a graph's graph6, or a family with its arguments
    data: ConceptClass | None
    error: str | None = None
    parameter: float | None = None  # its value in the source's first range
    series: str = ""  # its name, with that value left open


def expand(
    sources: object,
    reading: ReadOptions | None = None,
    *,
    seed: int = 0,
    build_limit: float | None = None,
) -> Iterator[Member]:
    """The classes of one source, of a list of them, or of a mapping from names to classes.

    A source that names nothing raises at once. Classes are read or built only as they are taken,
    and one that fails, or whose rule runs past `build_limit` seconds, does not stop the others.
    """
    reading = reading or ReadOptions()
    if isinstance(sources, Mapping):
        return (_of_object(name, data, reading) for name, data in sources.items())
    given = listed(sources)
    streams = [_members(source, reading, seed, build_limit) for source in given]
    if all(isinstance(source, str) and not _is_file(source) for source in given):
        reading.refuse("a family", *(flag for flag in vars(reading) if flag != "closed"))
    return chain.from_iterable(streams)


def listed(sources: object) -> Sequence[object]:
    """An array, a frame or a graph is one source, though it can be iterated."""
    return list(sources) if isinstance(sources, list | tuple | Iterator) else [sources]


def input_file(source: object) -> object:
    """What a source is read from, which no output may replace."""
    own = _OWN_FUNCTION.fullmatch(source) if isinstance(source, str) else None
    return own[1] if own else source


def has_range(source: object) -> bool:
    return isinstance(source, str) and any(map(_RANGE.fullmatch, source.split()))


def generate(name: str, arguments: Sequence[object], seed: int) -> ConceptClass:
    own = _OWN_FUNCTION.fullmatch(name)
    return _load(own[1], own[2])(arguments) if own else build_family(name, arguments, seed)


def _members(
    source: object, reading: ReadOptions, seed: int, build_limit: float | None
) -> Iterable[Member]:
    if not isinstance(source, str | os.PathLike):
        return [_of_object(getattr(source, "description", "class"), source, reading)]
    if not isinstance(source, str) or _is_file(source):
        return _of_file(source, reading)
    if own := _OWN_FUNCTION.fullmatch(source):
        name, choices = f"{own[1]}:{own[2]}", list(map(_choices, (own[3] or "").split()))
        return _of_family(name, choices, _load(own[1], own[2], build_limit), reading)
    name, *words = source.split() or [""]
    if name not in FAMILIES:
        raise InputError(
            f"{source!r} is neither a file nor a family; `verifier generate` lists those"
        )
    choices = list(map(_choices, words))
    parse_arguments(name, [values[-1] for values in choices])
    return _of_family(name, choices, partial(build_family, name, seed=seed), reading)


def _is_file(source: str) -> bool:
    return source == "-" or os.path.exists(source)  # noqa: PTH110 (pathlib raises on a long name)


def _of_object(name: object, data: object, reading: ReadOptions) -> Member:
    parameter = name if isinstance(name, int | float) else None
    try:
        return Member(str(name), from_object(data, reading), None, parameter)
    except InputError as error:
        return Member(str(name), None, str(error), parameter)


def _of_file(path: str | os.PathLike[str], reading: ReadOptions) -> Iterator[Member]:
    name, file = display_name(path), file_of(path)
    try:
        for data in read_classes(path, reading, Deadline.after(None)):
            yield Member(str(data._origin.get("graph6", name)), replace(data, _file=file))
    except InputError as error:
        yield Member(name, None, str(error).removeprefix(name).lstrip(":, "))


def _choices(word: str) -> Sequence[object]:
    if not (ends := _RANGE.fullmatch(word)):
        return [word]
    values = range(int(ends[1]), int(ends[2]) + 1)
    if not 1 <= len(values) <= _LONGEST_RANGE:
        raise InputError(f"a range must rise, and hold at most {_LONGEST_RANGE:,} values: {word}")
    return values


def _of_family(
    name: str, choices: list[Sequence[object]], build: _Build, reading: ReadOptions
) -> Iterator[Member]:
    """A range passes over sizes that the family does not have, unless it has none of them."""
    axis = next((i for i, values in enumerate(choices) if isinstance(values, range)), None)
    missing, found = None, False
    for arguments in product(*choices):
        member = Member(" ".join(map(str, (name, *arguments))), None)
        if axis is not None:
            series = " ".join(map(str, (name, *arguments[:axis], "N", *arguments[axis + 1 :])))
            member = replace(member, parameter=int(str(arguments[axis])), series=series)
        try:
            member = replace(
                member, data=from_object(build(arguments), ReadOptions(closed=reading.closed))
            )
        except NoMemberError as error:
            missing = replace(member, error=str(error))
            continue
        except InputError as error:
            member = replace(member, error=str(error))
        found = True
        yield member
    if missing and not found:
        yield missing


def own_function(source: str) -> tuple[Callable[..., Any], AbstractContextManager[None]] | None:
    """The function, if this is `FILE.py:function`, and a context in which to call it."""
    if (own := _OWN_FUNCTION.fullmatch(source)) is None or own[3]:
        return None
    return _function(own[1], own[2], None), _users_code(own[1], None)


def _function(path: str, name: str, seconds: float | None) -> Callable[..., Any]:
    if not Path(path).is_file():
        raise InputError(f"{path}: there is no such file")
    with _users_code(path, seconds):
        function: Callable[..., Any] | None = runpy.run_path(path).get(name)
    if not callable(function):
        raise InputError(f"{path} has no function {name!r}")
    return function


def _load(path: str, name: str, build_limit: float | None = None) -> _Build:
    function = _function(path, name, build_limit)

    def build(arguments: Sequence[object]) -> ConceptClass:
        with _users_code(path, build_limit):
            made = function(*map(_as_number, arguments))
        if made is None:
            raise InputError(f"{name} returned nothing; it should return a class")
        description = " ".join(map(str, (f"{path}:{name}", *arguments)))
        return from_object(made, ReadOptions())._described(description)

    return build


@contextmanager
def _users_code(path: str, seconds: float | None) -> Iterator[None]:
    """It may import its neighbours, and what it prints must not get into our output."""
    overall, folder = Deadline.after(None), str(Path(path).resolve().parent)
    sys.path.append(folder)
    try:
        with limited(seconds), redirect_stdout(sys.stderr):
            yield
    except OutOfTimeError:
        if not overall.remaining():
            raise
        raise InputError(f"{path} ran past the limit of {seconds} s") from None
    except (Exception, SystemExit) as error:
        frames = walk_tb((error.__cause__ or error).__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == path]
        place = f"{path}, line {lines[-1]}" if lines else path
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"{place}: {kind}{error}") from error
    finally:
        sys.path.remove(folder)


def _as_number(argument: object) -> object:
    """A word that is no number stays text."""
    for kind in (int, float) if isinstance(argument, str) and not argument.isalpha() else ():
        with suppress(ValueError):
            return kind(str(argument))
    return argument
