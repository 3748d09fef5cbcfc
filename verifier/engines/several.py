"""Asking several questions under one time limit."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.engines.question import Question
from verifier.engines.result import Interrupted, Result
from verifier.runtime.clock import Deadline
from verifier.runtime.jobs.worker import shared_worker

NamedProgress = Callable[[str, int, int], None]


def answer_in_turn(
    questions: Mapping[str, Question], options: Options, progress: NamedProgress | None
) -> dict[str, Result]:
    """Each question gets an equal share of the time left. After Ctrl-C the rest get none."""
    results: dict[str, Result] = {}
    deadline = Deadline.after(None)
    with shared_worker():
        for name, question in questions.items():
            share = deadline.share(1 / (len(questions) - len(results)))
            try:
                results[name] = answer(
                    question, options, share, None, progress and partial(progress, name)
                )
            except Interrupted as interruption:
                results[name], deadline = interruption.result, Deadline.after(0)
    return results


def first_stop(results: Iterable[Result]) -> str | None:
    reasons = {result.stopped for result in results}
    gravest_first = ("interrupt", "time", "memory", "solver")
    return next((reason for reason in gravest_first if reason in reasons), None)
