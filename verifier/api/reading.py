"""Getting a class from a file or from a Python object."""

import os

from verifier.clock import Deadline
from verifier.concept_class import ConceptClass
from verifier.formats import read_file
from verifier.formats.graph import GraphOptions
from verifier.formats.objects import from_object


def read(
    data: object,
    *,
    format: str | None = None,
    closed: bool = False,
    directed: bool = False,
    bipartite: bool = False,
    time_limit: float | None = None,
) -> ConceptClass:
    """The class in a file, nested lists, a NumPy or SciPy array, a pandas frame or a graph.

    Every function that takes `data` calls this; call it yourself to pass options.
    A graph gives its open neighbourhoods, or its closed ones with `closed`. `directed`
    gives out-neighbourhoods. With `bipartite`, each edge goes from a concept to a point.
    """
    options = GraphOptions(closed, directed, bipartite)
    if isinstance(data, str | os.PathLike):
        return read_file(data, format, options, Deadline.after(time_limit))
    return from_object(data, options)
