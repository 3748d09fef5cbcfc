"""Getting a class from a file, a Python object or a name, and writing it as a file."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypedDict, Unpack

from verifier.formats import read_classes, read_file
from verifier.formats.options import ReadOptions
from verifier.model.concept_class import ConceptClass, path_of
from verifier.runtime.arguments import Epsilon
from verifier.runtime.clock import Deadline, time_limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike, file_of
from verifier.runtime.signatures import typed


class ReadFlags(TypedDict, total=False):
    """As on the command line; docs/formats.md explains them."""

    closed: bool
    directed: bool
    bipartite: bool
    header: bool | None
    names: bool | None
    select: str | None
    nonzero: bool
    columns: Sequence[str | int] | None
    labels: bool
    partial: bool
    margin: Epsilon | None


@time_limited
def read(
    data: object,
    *,
    format: str | None = None,
    time_limit: float | None = None,
    **flags: Unpack[ReadFlags],
) -> ConceptClass:
    """The class in a file, a list of rows or of sets, an array, a pandas frame or a graph.

    Every function that takes `data` calls this; call it yourself to pass options.
    """
    options = ReadOptions(format, **flags)
    if isinstance(data, str | os.PathLike):
        found = read_file(data, options, Deadline.after(time_limit))
    else:
        from verifier.formats.objects import from_object

        found = from_object(data, options)
    return found if path_of(found) == file_of(data) else replace(found, _file=file_of(data))


@typed
def read_each(
    path: PathLike,
    *,
    format: str | None = None,
    time_limit: float | None = None,
    **flags: Unpack[ReadFlags],
) -> Iterator[ConceptClass]:
    """Every class in a file. Only graph6, sparse6 and digraph6 files hold more than one."""
    classes = read_classes(path, ReadOptions(format, **flags), Deadline.after(time_limit))
    return (replace(found, _file=file_of(path)) for found in classes)


@time_limited
def convert(data: object, to: str, *, time_limit: float | None = None) -> bytes:
    """The content of a file in this format."""
    from verifier.formats.writers import WRITERS

    if to not in WRITERS:
        raise InputError(f"the format {to!r} cannot be written; choose from {', '.join(WRITERS)}")
    return WRITERS[to](read(data))


@time_limited
def generate(
    family: str, *arguments: object, seed: int = 0, time_limit: float | None = None
) -> ConceptClass:
    """A named class, such as generate("thresholds", 7). `verifier generate` lists them.

    The name `FILE.py:function` runs that function.
    """
    from verifier import sources

    return sources.generate(family, arguments, seed)
