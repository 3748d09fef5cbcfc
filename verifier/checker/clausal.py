"""Clausal proofs by reverse unit propagation, with hints."""

from collections.abc import Callable, Sequence
from typing import Literal

from .fields import RejectedError, array, require


def require_conclusion(steps: object) -> None:
    last = array(steps, "the proof")[-1:]
    ends_empty = bool(last) and array(last[0], "a proof step", 2)[0] == []
    require(ends_empty, "the proof does not end with the empty clause")
    require(last[0][1] != [], "the last proof step reaches no conflict")


def check_proof(
    formula: Sequence[Sequence[int]], steps: object, tick: Callable[[], None] = lambda: None
) -> Literal["proof"]:
    """Accept only if the steps show that no assignment satisfies `formula`.

    A step is a lemma and hints. Once the lemma is assumed false, each hinted clause must
    force one literal, until one is false outright: so earlier clauses imply the lemma.
    """
    clauses = list(formula)
    require_conclusion(steps)
    for number, step in enumerate(array(steps, "the proof")):
        tick()
        given, hints = array(step, "a proof step", 2)
        lemma = array(given, "a lemma")
        if not all(type(literal) is int and literal != 0 for literal in lemma):
            raise RejectedError(f"the lemma of proof step {number} must hold nonzero integers")
        false = set(lemma)
        for hint in array(hints, "a step's hints"):
            if type(hint) is not int or not 0 <= hint < len(clauses):
                raise RejectedError(f"proof step {number} cites a clause that is not before it")
            remaining = set(clauses[hint]) - false
            if not remaining:
                break
            if len(remaining) > 1:
                raise RejectedError(f"in proof step {number}, clause {hint} forces nothing")
            false.add(-remaining.pop())
        else:
            raise RejectedError(f"proof step {number} reaches no conflict")
        clauses.append(lemma)
    return "proof"
