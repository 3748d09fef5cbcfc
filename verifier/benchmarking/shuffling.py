"""The same formula in another order, so that no solver gains from the order of ours."""

import random
from dataclasses import replace

from concept_encodings import Encoded, Model
from verifier.runtime.plain import Json


def shuffled(encoded: Encoded, seed: int) -> Encoded:
    """Renumbers the variables, and reorders the constraints and the terms of each."""
    model, generator = encoded.model, random.Random(seed)
    new = [0, *generator.sample(range(1, model.variables + 1), model.variables)]
    clauses = [[new[x] if x > 0 else -new[-x] for x in clause] for clause in model.clauses]
    for clause in clauses:
        generator.shuffle(clause)
    rows = [
        replace(row, terms=dict(sorted((new[x], factor) for x, factor in row.terms.items())))
        for row in model.rows
    ]
    generator.shuffle(clauses)
    generator.shuffle(rows)

    def decode(true: set[int]) -> Json:
        return encoded.decode({x for x in range(1, len(new)) if new[x] in true})

    return Encoded(Model(model.variables, clauses, rows, [new[x] for x in model.maximise]), decode)
