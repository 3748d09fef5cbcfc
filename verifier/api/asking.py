"""What all questions share: checking options, reading, and saving the certificate."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypedDict

from verifier.api.reading import read
from verifier.clock import Deadline
from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.files import PathLike, require_writable, write_atomically
from verifier.questions.bounds import Options, Progress
from verifier.questions.driver import Work, answer
from verifier.questions.formulas import find_encoding
from verifier.questions.question import Question
from verifier.result import Interrupted, Result
from verifier.solvers.worker import shared_worker


class QuestionOptions(TypedDict, total=False):
    """The keyword arguments of every question; docs/api.md explains them."""

    at_least: int | None
    engine: str
    solver: str | None
    encoding: str | None
    prove: bool | None
    certificate: PathLike | None
    threads: int | None
    seed: int
    symmetry: bool
    progress: Progress | None


def ask(
    pose: Callable[[ConceptClass], Question],
    data: object,
    dual: bool,
    time_limit: float | None,
    work: Work | None = None,
    /,
    *,
    at_least: int | None = None,
    engine: str = "auto",
    solver: str | None = None,
    encoding: str | None = None,
    prove: bool | None = None,
    certificate: PathLike | None = None,
    threads: int | None = None,
    seed: int = 0,
    symmetry: bool = True,
    progress: Progress | None = None,
) -> Result:
    deadline = Deadline.after(time_limit)
    if at_least is not None:
        at_least = require_integer("at_least", at_least, 0)
    if certificate is not None:
        if prove is False:
            raise InputError("a certificate needs the proof that --no-prove turns off")
        require_writable(certificate, inputs=(data,))
        prove = True
    original = read(data)
    question = pose(original.dual() if dual else original)
    options = Options(
        engine=_choose_engine(question, engine, solver, encoding),
        encoding=encoding,
        solver=solver,
        prove=question.proved_by_default if prove is None else prove,
        threads=None if threads is None else require_integer("threads", threads, 1, 1024),
        seed=require_seed(seed),
        symmetry=symmetry,
    )
    try:
        result = answer(
            question,
            options,
            original=original,
            at_least=at_least,
            deadline=deadline,
            progress=progress,
            work=work,
        )
    except Interrupted as interruption:
        _save(interruption.result, certificate)
        raise
    _save(result, certificate)
    return result


def ask_in_turn(
    asks: Mapping[str, Callable[..., Result]],
    deadline: Deadline,
    progress: Callable[[str, int, int], None] | None,
) -> dict[str, Result]:
    """Each question gets an equal share of the time left. After Ctrl-C the rest get none."""
    results = {}
    with shared_worker():
        for left, (name, question) in zip(range(len(asks), 0, -1), asks.items(), strict=True):
            try:
                results[name] = question(
                    time_limit=deadline.share(1 / left).seconds(),
                    progress=progress and partial(progress, name),
                )
            except Interrupted as interruption:
                results[name], deadline = interruption.result, Deadline.after(0)
    return results


def require_integer(name: str, value: int, least: int, most: int = 2**62) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        limit = f"{least} or more" if most == 2**62 else f"from {least} to {most}"
        raise InputError(f"{name} must be an integer, {limit}, not {value!r}")
    return int(value)


def require_seed(seed: int) -> int:
    return require_integer("the seed", seed, 0, 2**31 - 1)


def _choose_engine(
    question: Question, engine: str, solver: str | None, encoding: str | None
) -> str:
    if engine != "auto" and engine not in question.engines:
        choices = ", ".join(("auto", *question.engines))
        raise InputError(f"{question.name} has no engine {engine!r}; choose from {choices}")
    if encoding is not None:
        if engine == "search":
            raise InputError("--engine search has no encoding")
        clausal = find_encoding(question.name, "ilp", encoding).kind == "cnf"
        engine = ("sat" if clausal else "ilp") if engine == "auto" and solver is None else engine
    if solver is None:
        return question.engines[0] if engine == "auto" else engine
    from verifier.solvers.registry import find_solver

    needed = find_solver(solver).engine
    if engine not in ("auto", needed):
        raise InputError(f"the solver {solver} belongs to --engine {needed}, not {engine}")
    return needed


def _save(result: Result, path: PathLike | None) -> None:
    if path is not None:
        write_atomically(path, json.dumps(result.certificate, separators=(",", ":")) + "\n")
