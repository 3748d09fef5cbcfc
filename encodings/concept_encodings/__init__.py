"""Formulas about concept classes. Nothing here solves one.

Each question has a module of its name, whose `FORMULAS` declares all that it has here.

Certificates name a clausal encoding and its version, and are checked against the formula
that it builds. So a released version must keep its clauses and their order for good: to
change one, add a version and keep the old.
"""

from concept_encodings.encoding import Encoded, Encoding, Instance
from concept_encodings.formulas import clausal_encoding, formulas_of
from concept_encodings.model import Model
from concept_encodings.optimum import Optimum

__all__ = ["Encoded", "Encoding", "Instance", "Model", "Optimum", "clausal_encoding", "formulas_of"]
