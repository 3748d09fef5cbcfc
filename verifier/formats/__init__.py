"""Reading a class from a file. Each format has a module with a `read(source, options)`."""

from collections.abc import Callable

from verifier.clock import Deadline
from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.files import PathLike
from verifier.formats import cxt, dimacs, edges, matrix, mtx, sets
from verifier.formats.detection import detect
from verifier.formats.graph import GraphOptions
from verifier.formats.source import Source

_READERS: dict[str, Callable[[Source, GraphOptions], ConceptClass]] = {
    "matrix": matrix.read,
    "sets": sets.read,
    "edges": edges.read,
    "cxt": cxt.read,
    "mtx": mtx.read,
    "dimacs": dimacs.read,
}


def read_file(
    path: PathLike, format: str | None, options: GraphOptions, deadline: Deadline
) -> ConceptClass:
    if format is not None and format not in _READERS:
        raise InputError(f"the format {format!r} is unknown; choose from {', '.join(_READERS)}")
    source = Source.open(path, deadline)
    try:
        return _READERS[format or detect(source, options)](source, options)
    except InputError as error:
        raise source.located(error) from None
