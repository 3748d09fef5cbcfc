"""Clausal proofs by reverse unit propagation and by RAT, with hints."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from .fields import RejectedError, array, record, require

Clauses = Sequence[Sequence[int]]


def require_conclusion(steps: object) -> None:
    last = array(steps, "the proof")[-1:]
    ends_empty = bool(last) and array(last[0], "a proof step", 2)[0] == []
    require(ends_empty, "the proof does not end with the empty clause")
    require(last[0][1] != [], "the last proof step reaches no conflict")


def has_rat_step(evidence: object) -> bool:
    """In this evidence, or in that which it wraps. The rest of it may be malformed."""
    while type(evidence) is dict and "evidence" in evidence:
        evidence = evidence["evidence"]
    steps = evidence.get("steps") if type(evidence) is dict else None
    return type(steps) is list and any(type(s) is list and dict in map(type, s) for s in steps)


def check_proof(
    formula: Clauses, steps: object, tick: Callable[[], None] = lambda: None
) -> Literal["proof"]:
    """Accept only if the steps show that no assignment satisfies `formula`."""
    require_conclusion(steps)
    return check_steps(formula, array(steps, "the proof"), tick)


def check_steps(
    formula: Clauses, steps: Iterable[object], tick: Callable[[], None] = lambda: None
) -> Literal["proof"]:
    """The same for steps that come one at a time. A step is a lemma and hints.

    With a list of hints, earlier clauses imply the lemma. With {"rat": lists}, they imply its
    resolvent with each of them that holds the negation of its first literal. A model of theirs
    that fails the lemma is then mended by flipping that literal. So no step takes the last model.
    """
    clauses = list(formula)
    holders: dict[int, list[int]] = defaultdict(list)
    indexed = 0
    lemma = None
    for number, step in enumerate(steps):
        tick()
        given, hints = array(step, "a proof step", 2)
        lemma = array(given, "a lemma")
        if not all(type(literal) is int and literal != 0 for literal in lemma):
            raise RejectedError(f"the lemma of proof step {number} must hold nonzero integers")
        if type(hints) is dict and lemma:
            for index in range(indexed, len(clauses)):
                for literal in set(clauses[index]):
                    holders[literal].append(index)
            indexed, others = len(clauses), holders[-lemma[0]]
            (cases,) = record(hints, "a RAT step's hints", "rat")
            array(cases, f"the RAT hints of proof step {number}", len(others))
            for other, case in zip(others, cases, strict=True):
                tick()
                resolvent = set(lemma) | (set(clauses[other]) - {-lemma[0]})
                if not any(-literal in resolvent for literal in resolvent):
                    _reach_conflict(clauses, resolvent, case, number)
        else:
            _reach_conflict(clauses, set(lemma), hints, number)
        clauses.append(lemma)
    require(lemma == [], "the proof does not end with the empty clause")
    return "proof"


def _reach_conflict(clauses: Clauses, false: set[int], hints: object, number: int) -> None:
    """Each hinted clause must force one literal, until one is false outright."""
    for hint in array(hints, "a step's hints"):
        if type(hint) is not int or not 0 <= hint < len(clauses):
            raise RejectedError(f"proof step {number} cites a clause that is not before it")
        remaining = set(clauses[hint]) - false
        if not remaining:
            return
        if len(remaining) > 1:
            raise RejectedError(f"in proof step {number}, clause {hint} forces nothing")
        false.add(-remaining.pop())
    raise RejectedError(f"proof step {number} reaches no conflict")
