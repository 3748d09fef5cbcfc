"""Formulas that say "this matrix has a witness of size N". Nothing here solves one.

Certificates name a clausal encoding and its version, and are checked against the formula
that it builds. So a released version must keep its clauses and their order for good: to
change one, add a version and keep the old.
"""

from concept_encodings import tree_cnf, tree_ilp
from concept_encodings.encoding import Encoded, Encoding, Instance
from concept_encodings.model import Model

# The first encoding of each question and kind is the default.
ENCODINGS: tuple[Encoding, ...] = (
    Encoding("ldim", "tree", 1, "cnf", tree_cnf.build, tree_cnf.literals),
    Encoding("ldim", "tree-flow", 1, "linear", tree_ilp.build, tree_ilp.literals),
)

__all__ = ["ENCODINGS", "Encoded", "Encoding", "Instance", "Model"]
