"""Which runs a campaign has. A run's key is a digest of all that bears on its result."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from concept_encodings import Encoding, formulas_of
from verifier.benchmarking import trial
from verifier.benchmarking.suite import Problem
from verifier.engines import formulas
from verifier.engines.question import Question
from verifier.runtime.plain import Json
from verifier.solvers.backend import Solver
from verifier.solvers.registry import find_solver


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What holds for every run."""

    solvers: Sequence[str]
    encodings: Sequence[str]
    seeds: Sequence[int]
    shuffle: bool
    time_limit: float
    memory_limit: float
    prove: bool
    check_limit: float

    def fields(self, seed: int) -> Json:
        return {"time_limit": self.time_limit, "memory_limit": self.memory_limit, "seed": seed}


@dataclass(frozen=True)
class Entrant:
    fields: Json
    run: Callable[[Question, int], Json]
    seeded: bool = True  # whether the seed makes any difference to it


@dataclass(frozen=True)
class Plan:
    fields: Json
    run: Callable[[], Json]


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def plans_for(
    problem: Problem, matrix: str, lower: int, upper: int, entrants: Sequence[Entrant]
) -> dict[str, Plan]:
    """Entrants take turns, so that a machine whose speed drifts treats them alike."""
    question, plans = problem.question, {}
    for size in problem.sizes(lower, upper):
        for entrant in entrants:
            fields = {
                "instance": problem.title(size),
                "question": question.name,
                "parameters": question.parameters,
                "matrix_sha256": matrix,
                "at_least": size,
                "expected": size <= lower,
                **entrant.fields,
            }
            # Each seed gets a run, but a record holds one only if it was used.
            recorded = fields | {
                "seed": fields["seed"] if entrant.seeded else None,
                "shuffled": fields.get("shuffled", False),
            }
            plans[digest(fields)] = Plan(recorded, partial(entrant.run, question, size))
    return plans


def entrants_for(question: Question, rules: Rules) -> Iterator[Entrant]:
    named = [e for e in formulas_of(question.name).encodings if e.name in rules.encodings]
    if rules.encodings and not named:
        return
    for seed in rules.seeds:
        for name in rules.solvers:
            if name != "search":
                solver = find_solver(name)
                for encoding in named or [formulas.find_encoding(question, solver.engine)]:
                    if encoding.kind == "cnf" or solver.engine == "ilp":
                        yield _on_formula(name, solver, encoding, rules, seed)
            elif "search" in question.engines:
                yield _search(rules, seed)


def _search(rules: Rules, seed: int) -> Entrant:
    memo_bytes = int(rules.memory_limit * 2**20) // 4
    return Entrant(
        {"entrant": "search", "solver": "search", "encoding": None, **rules.fields(seed)},
        partial(trial.run_search, seed=seed, limit=rules.time_limit, memo_bytes=memo_bytes),
    )


def _on_formula(name: str, solver: Solver, encoding: Encoding, rules: Rules, seed: int) -> Entrant:
    program = solver.identify() if solver.identify else None
    # Writing a proof slows a solver, so one that is built in does so only on request.
    proves = solver.proofs and (solver.external or rules.prove)
    check_limit = rules.check_limit if proves else None
    # What does not apply is left out, so that keys are those that version 1 gave.
    optional = {"program_sha256": program, "shuffled": rules.shuffle, "check_limit": check_limit}
    fields = {
        "entrant": f"{name} / {encoding.name}" if rules.encodings else name,
        "solver": name,
        "encoding": encoding.name,
        "encoding_version": encoding.version,
        **{key: value for key, value in optional.items() if value},
        **rules.fields(seed),
    }
    run = partial(
        trial.run_formula,
        solver=solver,
        encoding=encoding,
        seed=seed,
        shuffle=rules.shuffle,
        limit=rules.time_limit,
        check_limit=check_limit,
        program=program,
    )
    return Entrant(fields, run, solver.seeded or rules.shuffle)
