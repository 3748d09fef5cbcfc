"""Formulas about concept classes. Nothing here solves one.

Each question has a module of its name. Its `ENCODINGS` say that a given matrix has a witness of
size N, and the first of each kind is the default. Its `OPTIMUM` gives them an objective. Its
`QUANTITIES` are circuits over a class that is unknown.

Certificates name a clausal encoding and its version, and are checked against the formula
that it builds. So a released version must keep its clauses and their order for good: to
change one, add a version and keep the old.
"""

from importlib import import_module

from concept_encodings.encoding import Encoded, Encoding, Instance
from concept_encodings.model import Model
from concept_encodings.optimum import Optimum
from concept_encodings.quantity import Quantity


def encodings_of(question: str) -> tuple[Encoding, ...]:
    return tuple(import_module(f"{__name__}.{question}").ENCODINGS)


def clausal_encoding(question: str, name: str, version: int) -> Encoding:
    for encoding in encodings_of(question):
        if (encoding.name, encoding.version, encoding.kind) == (name, version, "cnf"):
            return encoding
    raise ValueError(f"{name[:40]!r}, version {version}, is no clausal encoding of {question}")


def optimum_of(question: str) -> Optimum | None:
    return getattr(import_module(f"{__name__}.{question}"), "OPTIMUM", None)


def quantities_of(question: str) -> dict[str, Quantity]:
    return dict(import_module(f"{__name__}.{question}").QUANTITIES)


__all__ = [
    "Encoded",
    "Encoding",
    "Instance",
    "Model",
    "Optimum",
    "Quantity",
    "clausal_encoding",
    "encodings_of",
    "optimum_of",
    "quantities_of",
]
