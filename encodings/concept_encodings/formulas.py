"""All the formulas of one question."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module

from concept_encodings.encoding import Encoding
from concept_encodings.optimum import Optimum
from concept_encodings.quantity import Quantity


@dataclass(frozen=True, kw_only=True)
class Formulas:
    """The first three have no default, so a question that lacks one of them says so."""

    # That a given matrix has a witness of size N. The first of each kind is the default.
    encodings: tuple[Encoding, ...]
    optimum: Optimum | None  # gives them an objective
    quantities: Mapping[str, Quantity]  # circuits over an unknown class, by their names in claims
    # Other names that a claim may use. It is then tried on one class after another.
    without_circuit: tuple[str, ...] = ()
    of_cells: tuple[Encoding, ...] = ()  # for a class that is not 0/1, in place of `encodings`


def formulas_of(question: str, parameters: Iterable[str] = ()) -> Formulas:
    formulas: Formulas = import_module(f"{__package__}.{question}").FORMULAS
    if {"labels", "partial", "margin"}.isdisjoint(parameters):
        return formulas
    return Formulas(encodings=formulas.of_cells, optimum=None, quantities={})


def clausal_encoding(question: str, name: str, version: int, parameters: Iterable[str]) -> Encoding:
    for encoding in formulas_of(question, parameters).encodings:
        if (encoding.name, encoding.version, encoding.kind) == (name, version, "cnf"):
            return encoding
    raise ValueError(f"{name[:40]!r}, version {version}, is no clausal encoding of {question}")
