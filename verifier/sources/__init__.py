"""From what a user names to classes: a file, a stream of graphs, or a family with ranges.

`FILE.py:function` runs the user's code. So a source must come from the command line or from a call
in Python, and never from a suite, a bundle or any other data file.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice, product
from numbers import Number
from typing import Any

import numpy as np

from verifier.families import FAMILIES, READ_BY_THE_FAMILY, build_family, parse_arguments
from verifier.families.building import NoMemberError
from verifier.formats import read_classes
from verifier.formats.objects import from_object
from verifier.formats.options import CELL_FLAGS, ReadOptions
from verifier.model.concept_class import ConceptClass, origin_of
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import InputError
from verifier.runtime.files import display_name, file_of
from verifier.sources.own_code import Builder, as_number, built, function_in, users_code

_OWN_FUNCTION = re.compile(r"(.+\.py):(\w+)(\s.*)?")
_RANGE = re.compile(r"(-?[0-9]{1,18})\.\.(-?[0-9]{1,18})")
_NUMBER = r"-?[0-9]{1,18}(?:\.\.?-?[0-9]{1,18})?"
_LIST = re.compile(rf"{_NUMBER}(?:,{_NUMBER})+")
_BITS = re.compile(r"[01][01, ]*")
_OF_A_FAMILY = ("closed", *CELL_FLAGS)
_LONGEST_RANGE = 100_000

_Build = Callable[[Sequence[object]], ConceptClass]


@dataclass(frozen=True)
class Member:
    """One class of a source, or else why it could not be had."""

    name: str  # a file's name, a graph's graph6, or a family with its arguments
    data: ConceptClass | None
    error: str | None = None
    parameter: float | None = None  # its value in the source's first range or list
    series: str = ""  # its name, with that value left open
    arguments: Mapping[str, object] = field(default_factory=dict)  # if some of them vary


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
    builder, given = Builder(build_limit), listed(sources)
    streams = [_members(source, reading, seed, builder) for source in given]
    if isinstance(sources, Mapping):
        streams = list(map(_named, sources, streams))
    if given and all(isinstance(source, str) and not _is_file(source) for source in given):
        reading.refuse("a family", *(flag for flag in vars(reading) if flag not in _OF_A_FAMILY))
    return chain.from_iterable(streams)


def listed(sources: object) -> Sequence[object]:
    """An array, a frame, a graph, or a list of rows or of sets is one source."""
    if isinstance(sources, Mapping):
        return list(sources.values())
    if not isinstance(sources, list | tuple | Iterator):
        return [sources]
    given = list(sources)
    return [given] if given and all(map(_is_row, given)) else given


def _is_row(source: object) -> bool:
    if isinstance(source, str):
        return bool(_BITS.fullmatch(source)) and not _is_file(source)
    if isinstance(source, list | tuple):  # strings of several bits are the rows of a class
        return all(
            isinstance(cell, Number | np.bool_) or str(cell) in ("0", "1") for cell in source
        )
    if isinstance(source, Set):
        return not any(isinstance(item, Set) for item in source)
    return isinstance(source, np.ndarray) and source.ndim == 1 and source.dtype.kind in "biuf"


def _named(name: object, members: Iterable[Member]) -> Iterator[Member]:
    """The one class of a source takes the name. Several have it in front of their own."""
    rest = iter(members)
    first = list(islice(rest, 2))
    if len(first) == 1:
        parameter = name if isinstance(name, int | float) else None
        yield replace(first[0], name=str(name), parameter=parameter, series="")
    else:
        yield from (replace(each, name=f"{name}: {each.name}") for each in chain(first, rest))


def input_file(source: object) -> object:
    """What a source is read from, which no output may replace."""
    own = _OWN_FUNCTION.fullmatch(source) if isinstance(source, str) else None
    return own[1] if own else source


def has_range(source: object) -> bool:
    return isinstance(source, str) and any(
        _RANGE.fullmatch(word) or _LIST.fullmatch(word) for word in source.split()
    )


def generate(name: str, arguments: Sequence[object], seed: int) -> ConceptClass:
    own = _OWN_FUNCTION.fullmatch(name)
    return (
        Builder().build(own[1], own[2], arguments) if own else build_family(name, arguments, seed)
    )


def _members(source: object, reading: ReadOptions, seed: int, builder: Builder) -> Iterable[Member]:
    if not isinstance(source, str | os.PathLike):
        return _of_object(source, reading)
    if not isinstance(source, str) or _is_file(source):
        return _of_file(source, reading)
    if own := _OWN_FUNCTION.fullmatch(source):
        name, choices = f"{own[1]}:{own[2]}", list(map(_choices, (own[3] or "").split()))
        titles, build = builder.parameters(own[1], own[2]), partial(builder.build, own[1], own[2])
        return _of_family(name, titles, choices, build, reading)
    name, *words = source.split() or [""]
    if name not in FAMILIES:
        raise InputError(
            f"{source!r} is neither a file nor a family; `verifier generate` lists those"
        )
    titles = [each.strip("[]") for each in FAMILIES[name].arguments]
    are_whole = [*(title in READ_BY_THE_FAMILY for title in titles), *[False] * len(words)]
    choices = [
        _choices(word, lists=not whole) for word, whole in zip(words, are_whole, strict=False)
    ]
    parse_arguments(name, [values[-1] for values in choices])
    return _of_family(name, titles, choices, partial(build_family, name, seed=seed), reading)


def _is_file(source: str) -> bool:
    return source == "-" or os.path.exists(source)  # noqa: PTH110 (pathlib raises on a long name)


def _of_object(data: object, reading: ReadOptions) -> Iterator[Member]:
    name = str(getattr(data, "description", "class"))
    try:
        yield Member(name, from_object(data, reading))
    except InputError as error:
        yield Member(name, None, str(error))


def _of_file(path: str | os.PathLike[str], reading: ReadOptions) -> Iterator[Member]:
    name, file = display_name(path), file_of(path)
    try:
        for data in read_classes(path, reading, Deadline.after(None)):
            yield Member(str(origin_of(data).get("graph6", name)), replace(data, _file=file))
    except InputError as error:
        yield Member(name, None, str(error).removeprefix(name).lstrip(":, "))


def _choices(word: str, lists: bool = True) -> Sequence[object]:
    """A word that varies gives no list, but a range or a tuple."""
    if lists and _LIST.fullmatch(word):
        return tuple(dict.fromkeys(str(x) for part in word.split(",") for x in _choices(part)))
    if not (ends := _RANGE.fullmatch(word)):
        return [word]
    values = range(int(ends[1]), int(ends[2]) + 1)
    if not 1 <= len(values) <= _LONGEST_RANGE:
        raise InputError(f"a range must rise, and hold at most {_LONGEST_RANGE:,} values: {word}")
    return values


def _of_family(
    name: str,
    titles: list[str],
    choices: list[Sequence[object]],
    build: _Build,
    reading: ReadOptions,
) -> Iterator[Member]:
    """A range passes over sizes that the family does not have, unless it has none of them."""
    axis = next((i for i, values in enumerate(choices) if not isinstance(values, list)), None)
    titles = [*titles, *(f"argument_{i + 1}" for i in range(len(titles), len(choices)))]
    missing, found = None, False
    for arguments in product(*choices):
        member = Member(" ".join(map(str, (name, *arguments))), None)
        if axis is not None:
            series = " ".join(map(str, (name, *arguments[:axis], "N", *arguments[axis + 1 :])))
            given: dict[str, Any] = dict(zip(titles, map(as_number, arguments), strict=False))
            member = replace(member, parameter=given[titles[axis]], series=series, arguments=given)
        try:
            options = ReadOptions(**{flag: getattr(reading, flag) for flag in _OF_A_FAMILY})
            member = replace(member, data=from_object(build(arguments), options))
        except NoMemberError as error:
            missing = replace(member, error=str(error))
            continue
        except InputError as error:
            member = replace(member, error=str(error))
        found = True
        yield member
    if missing and not found:
        yield missing


def mapped(members: Iterator[Member], function: object, seconds: float | None) -> Iterator[Member]:
    """Each class gives way to what the function makes of it. One for which that is None goes."""
    make: Callable[[Sequence[object]], ConceptClass]
    if callable(function):
        make = partial(built, function, "map", getattr(function, "__name__", "function"))
    elif (own := _OWN_FUNCTION.fullmatch(str(function))) and not own[3]:
        make = partial((builder := Builder(seconds)).build, own[1], own[2])
        builder.parameters(own[1], own[2])
    else:
        raise InputError(f"--map takes FILE.py:function, not {function!r}")

    def images() -> Iterator[Member]:
        for member in members:
            try:
                yield replace(member, data=member.data and make([member.data]))
            except NoMemberError:
                continue
            except InputError as error:
                yield replace(member, data=None, error=str(error))

    return images()


def own_function(source: str) -> tuple[Callable[..., Any], AbstractContextManager[None]] | None:
    """The function, if this is `FILE.py:function`, and a context in which to call it."""
    if (own := _OWN_FUNCTION.fullmatch(source)) is None or own[3]:
        return None
    return function_in(own[1], own[2]), users_code(own[1])
