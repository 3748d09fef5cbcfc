"""No one formula finds an excellent set. These say that a good set splits given concepts."""

from concept_encodings.encoding import Encoding
from concept_encodings.formulas import Formulas
from concept_encodings.good import cnf, linear

FORMULAS = Formulas(
    encodings=(
        Encoding("budget", 1, "cnf", cnf.build_splitter, cnf.literals),
        Encoding("budget-linear", 1, "linear", linear.build_splitter, linear.literals),
    ),
    optimum=None,
    quantities={},
)
