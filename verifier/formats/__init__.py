"""Reading a class from a file. Each format has a `read(source, options)`."""

from collections.abc import Callable, Iterator

from verifier.clock import Deadline
from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.files import PathLike, display_name, stream_lines
from verifier.formats import (
    arrays,
    cxt,
    dimacs,
    edges,
    graph6,
    graph_files,
    json_file,
    matrix,
    mtx,
    sets,
)
from verifier.formats.detection import detect
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, located

# Format -> its reader, and which of --header, --names and --select it takes.
_READERS: dict[str, tuple[Callable[[Source, ReadOptions], ConceptClass], set[str]]] = {
    "matrix": (matrix.read, {"header", "names"}),
    "sets": (sets.read, set()),
    "edges": (edges.read, {"header"}),
    "cxt": (cxt.read, set()),
    "mtx": (mtx.read, set()),
    "dimacs": (dimacs.read, set()),
    "graph6": (graph6.read, set()),
    "graphml": (graph_files.read_graphml, set()),
    "gml": (graph_files.read_gml, set()),
    "json": (json_file.read, set()),
    "npy": (arrays.read_npy, set()),
    "npz": (arrays.read_npz, {"select"}),
    "xlsx": (arrays.read_xlsx, {"header", "names", "select"}),
}
_ALIASES = {
    "csv": "matrix",
    "tsv": "matrix",
    "latex": "matrix",
    "pace": "dimacs",
    "sparse6": "graph6",
}


def read_file(
    path: PathLike, format: str | None, options: ReadOptions, deadline: Deadline
) -> ConceptClass:
    format = _known(format)
    source = Source.open(path, deadline)
    with located(source.name):
        return _reader(format or detect(source, options), options)(source, options)


def read_classes(
    path: PathLike, format: str | None, options: ReadOptions, deadline: Deadline
) -> Iterator[ConceptClass]:
    """One class, or one per line of graph6. If that format is named, lines are not read ahead."""
    format = _known(format)
    source = None if format == "graph6" else Source.open(path, deadline)
    with located(display_name(path)):
        read = (
            _reader(format or detect(source, options), options)
            if source
            else _reader("graph6", options)
        )
        if source is not None and read is not graph6.read:
            yield read(source, options)
            return
        graphs = graph6.read_lines(
            source.lines() if source else enumerate(stream_lines(path), 1), options
        )
        if (first := next(graphs, None)) is None:
            raise InputError("it holds no graph")
        yield first
        yield from graphs


def _known(format: str | None) -> str | None:
    if format is not None and format not in _READERS | _ALIASES:
        raise InputError(
            f"the format {format!r} is unknown; choose from {', '.join(_READERS | _ALIASES)}"
        )
    return format and _ALIASES.get(format, format)


def _reader(format: str, options: ReadOptions) -> Callable[[Source, ReadOptions], ConceptClass]:
    read, flags = _READERS[format]
    options.refuse(f"the format {format}", *sorted({"header", "names", "select"} - flags))
    return read
