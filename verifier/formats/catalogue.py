"""The formats that can be read, with the flags and suffixes of each."""

from importlib import import_module
from typing import NamedTuple, cast

from verifier.formats.options import CELL_FLAGS, ReadOptions
from verifier.formats.source import Source
from verifier.model.concept_class import ConceptClass
from verifier.runtime.errors import InputError

KONECT = r"%[ \t]*(sym|asym|bip)[ \t]+(\w*(?:weighted|signed|positive)|dynamic)\b"
_EDGE_FLAGS = ("header", "nonzero", "columns")
OPTIONAL_FLAGS = (*_EDGE_FLAGS, "names", "select", *CELL_FLAGS)
_NAUTY_SUFFIXES = (".g6", ".s6", ".d6", ".graph6", ".sparse6", ".digraph6")


class Format(NamedTuple):
    reader: str  # a module and its function, loaded when needed so that commands start quickly
    flags: tuple[str, ...] = ()  # which of the optional flags it takes
    suffixes: tuple[str, ...] = ()


FORMATS = {
    "matrix": Format("tables.reading.read_text", ("header", "names", "nonzero", *CELL_FLAGS)),
    "sets": Format("set_systems.doubts.read", (), (".sets",)),
    "edges": Format("graphs.edges.read_text", _EDGE_FLAGS, (".edges", ".edgelist", ".el")),
    "adjlist": Format("graphs.adjacency_lists.read", (), (".adjlist",)),
    "cxt": Format("tables.cxt.read", (), (".cxt",)),
    "mtx": Format("tables.mtx.read", ("nonzero",), (".mtx",)),
    "hgr": Format("set_systems.hypergraphs.read_hypergraph", (), (".hgr",)),
    "dimacs": Format("graphs.dimacs.read", (), (".dimacs", ".col", ".clq", ".gr")),
    "metis": Format("set_systems.hypergraphs.read_metis", (), (".metis",)),
    "pajek": Format("graphs.pajek.read", ("nonzero",)),
    "graph6": Format("graphs.graph6.read", (), _NAUTY_SUFFIXES),
    "graphml": Format("graphs.graphml.read", ("nonzero",), (".graphml",)),
    "gml": Format("graphs.gml.read", ("nonzero",), (".gml",)),
    "json": Format("json_file.read", ("nonzero", *CELL_FLAGS)),
    "rows": Format("tables.rows.read", (), (".rows",)),
    "npy": Format("arrays.read_npy", ("nonzero", *CELL_FLAGS), (".npy",)),
    "npz": Format("arrays.read_npz", ("select", "nonzero", *CELL_FLAGS), (".npz",)),
    "xlsx": Format("workbooks.read", OPTIONAL_FLAGS, (".xlsx",)),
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


def read_as(name: str, source: Source, options: ReadOptions) -> ConceptClass:
    format = FORMATS[name]
    options.refuse(f"the format {name}", *(f for f in OPTIONAL_FLAGS if f not in format.flags))
    module, function = format.reader.rsplit(".", 1)
    read = getattr(import_module(f"verifier.formats.{module}"), function)
    return cast(ConceptClass, read(source, options))
