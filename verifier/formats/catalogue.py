"""The formats that can be read, and how a file declares each."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source

Reader = Callable[[Source, ReadOptions], ConceptClass]

KONECT = r"%[ \t]*(sym|asym|bip)[ \t]+(\w*(?:weighted|signed|positive)|dynamic)\b"
_OPTIONAL_FLAGS = ("header", "names", "select", "nonzero", "columns")
_DIMACS_COMMENTS = r"(?:(?:c\b.*|[#%].*|[ \t]*)\n)*+"


class Format(NamedTuple):
    reader: str  # a module and its function, loaded when needed so that commands start quickly
    flags: tuple[str, ...] = ()  # which of the optional flags it takes
    suffixes: tuple[str, ...] = ()
    opening: str = ""  # a pattern that only its files start with


FORMATS = {
    "matrix": Format("tables.reading.read_text", ("header", "names", "nonzero")),
    "sets": Format("set_systems.doubts.read_text", (), (".sets",)),
    "edges": Format(
        "graphs.edges.read_text",
        ("header", "nonzero", "columns"),
        (".edges", ".edgelist", ".el"),
        KONECT,
    ),
    "adjlist": Format("graphs.adjacency_lists.read", (), (".adjlist",), r"#.*\n# GMT .*\n#"),
    "cxt": Format("tables.cxt.read", (), (".cxt",), r"B[ \t]*\n.*\n\s*[0-9]+\s*\n\s*[0-9]*\s*\n"),
    "mtx": Format(
        "tables.mtx.read", ("nonzero",), (".mtx",), r"(?i)%%? ?matrixmarket\s+matrix|%%matrixm"
    ),
    "hgr": Format(
        "set_systems.hypergraphs.read_hypergraph", (), (".hgr",), _DIMACS_COMMENTS + r"p\s+hs\s"
    ),
    "dimacs": Format(
        "graphs.dimacs.read",
        (),
        (".dimacs", ".col", ".clq", ".gr"),
        _DIMACS_COMMENTS + r"p[ \t]+[a-z]+[ \t]+[0-9]+[ \t]+[0-9]+\s*\n",
    ),
    "metis": Format("set_systems.hypergraphs.read_metis", (), (".metis",)),
    "pajek": Format(
        "graphs.pajek.read", ("nonzero",), (), r"(?i)(?:[%#].*\n\s*)*+\*(?:vertices|network)"
    ),
    "graph6": Format(
        "graphs.graph6.read", (), (".g6", ".s6", ".d6", ".graph6", ".sparse6", ".digraph6")
    ),
    "graphml": Format("graphs.graphml.read", ("nonzero",), (".graphml",), r"(?s)(?=<).*<graphml\b"),
    "gml": Format(
        "graphs.gml.read", ("nonzero",), (".gml",), r"(?:(?:Creator|Version|#).*\n\s*)*+graph\s*\["
    ),
    "json": Format("json_file.read", ("nonzero",), (), r'(?:\[\s*)?\{\s*"[^"]*"\s*:|\[\s*"'),
    "rows": Format("tables.rows.read", (), (".rows",)),
    "npy": Format("arrays.read_npy", ("nonzero",), (".npy",)),
    "npz": Format("arrays.read_npz", ("select", "nonzero"), (".npz",)),
    "xlsx": Format("workbooks.read", _OPTIONAL_FLAGS, (".xlsx",)),
}
_ALIASES = {
    **dict.fromkeys(("csv", "tsv", "latex", "markdown"), "matrix"),
    **dict.fromkeys(("sparse6", "digraph6"), "graph6"),
    "pace": "dimacs",
    "hmetis": "hgr",
}


def format_called(name: str) -> str:
    if name not in FORMATS | _ALIASES:
        choices = ", ".join(FORMATS | _ALIASES)
        raise InputError(f"the format {name!r} is unknown; choose from {choices}")
    return _ALIASES.get(name, name)


def reader_of(name: str, options: ReadOptions) -> Reader:
    format = FORMATS[name]
    options.refuse(f"the format {name}", *(f for f in _OPTIONAL_FLAGS if f not in format.flags))
    module, function = format.reader.rsplit(".", 1)
    read: Reader = getattr(import_module(f"verifier.formats.{module}"), function)
    return read
