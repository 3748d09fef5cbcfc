"""Formulas that say "this matrix has a witness of size N". Nothing here solves one.

Certificates name a clausal encoding and its version, and are checked against the formula
that it builds. So a released version must keep its clauses and their order for good: to
change one, add a version and keep the old.
"""

from functools import partial

from concept_encodings import (
    good_cnf,
    good_ilp,
    halfgraph_cnf,
    halfgraph_ilp,
    shattered,
    tree_cnf,
    tree_ilp,
)
from concept_encodings.encoding import Encoded, Encoding, Instance
from concept_encodings.model import Model
from concept_encodings.sequence_shape import pair_literals

# The first encoding of each question and kind is the default.
ENCODINGS: tuple[Encoding, ...] = (
    Encoding("ldim", "tree", 1, "cnf", tree_cnf.build, tree_cnf.literals),
    Encoding(
        "ldim",
        "tree-sequential",
        1,
        "cnf",
        partial(tree_cnf.build, sequential=True),
        tree_cnf.literals,
    ),
    Encoding(
        "ldim",
        "tree-plain",
        1,
        "cnf",
        partial(tree_cnf.build, counting=False),
        partial(tree_cnf.literals, counting=False),
    ),
    Encoding("ldim", "tree-flow", 1, "linear", tree_ilp.build, tree_ilp.literals),
    Encoding("halfgraph", "sequence", 1, "cnf", halfgraph_cnf.build, pair_literals),
    Encoding("halfgraph", "assignment", 1, "linear", halfgraph_ilp.build, pair_literals),
    Encoding("vc", "slots", 1, "cnf", shattered.build_cnf, shattered.literals),
    Encoding("vc", "slots-linear", 1, "linear", shattered.build_linear, shattered.literals),
    Encoding("good", "budget", 1, "cnf", good_cnf.build, good_cnf.literals),
    Encoding(
        "good",
        "budget-sequential",
        1,
        "cnf",
        partial(good_cnf.build, sequential=True),
        good_cnf.literals,
    ),
    Encoding("good", "budget-linear", 1, "linear", good_ilp.build, good_ilp.literals),
    # "A good set splits these concepts", which is to say that they are not excellent.
    Encoding("splitter", "budget", 1, "cnf", good_cnf.build_splitter, good_cnf.literals),
    Encoding("splitter", "budget-linear", 1, "linear", good_ilp.build_splitter, good_ilp.literals),
)
# A relaxation that the ILP engine for good sets steps through; it is not a question's formula.
PACKING = Encoding("good", "packing", 1, "linear", good_ilp.build_packing, good_ilp.literals)

__all__ = ["ENCODINGS", "PACKING", "Encoded", "Encoding", "Instance", "Model"]
