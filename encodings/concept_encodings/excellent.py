"""No one formula finds an excellent set. These say that a good set splits given concepts."""

from concept_encodings.encoding import Encoding
from concept_encodings.good import cnf, linear
from concept_encodings.quantity import Quantity

QUANTITIES: dict[str, Quantity] = {}
ENCODINGS = (
    Encoding("budget", 1, "cnf", cnf.build_splitter, cnf.literals),
    Encoding("budget-linear", 1, "linear", linear.build_splitter, linear.literals),
)
