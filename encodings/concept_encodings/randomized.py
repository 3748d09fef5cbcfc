"""Its values are fractions, which neither a formula for one size nor a circuit expresses."""

from concept_encodings.formulas import Formulas

FORMULAS = Formulas(
    encodings=(), optimum=None, quantities={}, without_circuit=("randomized", "randomized(K)")
)
