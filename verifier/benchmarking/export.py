"""A suite as files for others: the formulas, a manifest, and a bundle for the answers."""

import hashlib
import json
import lzma
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from concept_encodings import Encoding, formulas_of
from verifier.api.export import encode
from verifier.benchmarking.records import as_csv
from verifier.benchmarking.suite import Problem, Suite
from verifier.bundles.writing import Bundle, open_bundle
from verifier.engines import formulas
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.runtime.clock import Deadline, signals_held
from verifier.runtime.errors import EngineError, InputError, Stop, TooLargeError
from verifier.runtime.files import PathLike
from verifier.runtime.jobs.isolation import Job, JobReport
from verifier.runtime.jobs.runner import Runner
from verifier.runtime.plain import Json
from verifier.runtime.words import counted

MANIFEST = "manifest.csv"


@dataclass(frozen=True)
class Exported:
    rows: tuple[Json, ...] = ()
    stopped: str | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Prepared:
    certificate: Json
    stopped: str | None
    formulas: list[tuple[Json, bytes]]  # each compressed, with its row of the manifest


def export_suite(
    suite: Suite,
    folder: PathLike,
    encodings: Sequence[str],
    value_limit: float,
    runner: Runner,
    show: Callable[[str], None],
) -> Exported:
    """The folder is itself the bundle, so its digests cover the formulas and the manifest."""
    asked = [(p, chosen) for p in suite.problems if (chosen := _in_clauses(p, encodings))]
    if not asked:
        raise InputError("none of these encodings is in clauses and fits a question of the suite")
    jobs = [Job(str(i), partial(_prepare, *each, value_limit)) for i, each in enumerate(asked)]
    stop, rows, stops = Stop(), list[Json](), list[str | None]()
    waiting: dict[int, _Prepared] = {}

    def add_next() -> None:
        """Names depend on the order, which is therefore the suite's."""
        prepared = waiting.pop(number := min(waiting))
        with signals_held():
            rows.extend(_added(bundle, asked[number][0], prepared, bool(encodings)))
            is_open = prepared.certificate["lower"] < prepared.certificate["upper"]
            stops.append((prepared.stopped or "time") if is_open else None)

    def tick() -> None:
        show(f"{len(stops) + len(waiting)} of {len(jobs)} classes")

    with open_bundle(folder, suite.inputs, [MANIFEST]) as bundle:
        with stop.catching(), closing(runner.run(jobs, tick)) as reports:
            for report in reports:
                waiting[int(report.job.key)] = _value(report, asked[int(report.job.key)][0])
                while len(stops) in waiting:
                    add_next()
        while waiting:
            add_next()
        if not rows and stop.reason:
            return Exported((), stop.reason, (*stop.notes, "nothing was exported"))
        if not rows:
            raise InputError("the suite asks for no size above 0, so there is nothing to export")
        bundle.output.add(MANIFEST, as_csv(rows).encode())
        bundle.finish()
    satisfiable = sum(row["expected"] == "sat" for row in rows)
    notes = [f"exported {counted(len(rows), 'formula')}, {satisfiable} of them satisfiable"]
    if stop.reason:
        notes += [*stop.notes, f"it was cut short after {len(stops)} of {len(jobs)} classes"]
    if unsettled := list(filter(None, stops)):
        notes.append(
            f"{counted(len(unsettled), 'interval')} left open at up to {value_limit:g} s each "
            "(--value-limit): the answers are certified, but another export may ask other sizes"
        )
    return Exported(tuple(rows), stop.reason or next(iter(unsettled), None), tuple(notes))


def _added(bundle: Bundle, problem: Problem, prepared: _Prepared, by_encoding: bool) -> list[Json]:
    """Its rows of the manifest."""
    data, name = problem.question.original, f"{problem.question.name} {problem.name}"
    evidence = {
        "certificate": bundle.add_value(data, prepared.certificate, name, problem.name),
        "matrix": bundle.add_matrix(data),
    }
    return [
        {"file": bundle.output.add_like(_stem(problem, row, by_encoding), ".cnf.xz", content)}
        | row
        | evidence
        for row, content in prepared.formulas
    ]


def _in_clauses(problem: Problem, names: Sequence[str]) -> list[Encoding]:
    question = problem.question
    if not names:
        return [formulas.find_encoding(question, "sat")]
    return [e for e in formulas_of(question.name).encodings if e.name in names and e.kind == "cnf"]


def _value(report: JobReport, problem: Problem) -> _Prepared:
    if report.ending != "finished":
        error = EngineError if report.ending == "crash" else TooLargeError
        raise error(f"{problem.name}: {report.value}")
    prepared: _Prepared = report.value
    return prepared


def _prepare(problem: Problem, encodings: Sequence[Encoding], limit: float) -> _Prepared:
    question = problem.question
    # With several threads the evidence would depend on their timing.
    result = answer(question, Options(prove=True, threads=1), Deadline.after(limit))
    certificate, written = result.certificate or {}, []
    for size in problem.sizes(certificate["lower"], certificate["upper"]):
        for encoding in encodings:
            text = encode(
                question.name,
                question.original,
                size,
                encoding=encoding.name,
                dual=question.dual,
                **question.parameters,
            ).encode()
            packed = lzma.compress(text)
            variables, clauses = re.findall(rb"\np cnf (\d+) (\d+)", text)[0]
            holds = size <= certificate["lower"]
            row = {
                "expected": "sat" if holds != question.minimises else "unsat",
                "question": question.name,
                "parameters": json.dumps(question.parameters),
                "class": problem.name,
                "at_least": size,
                "encoding": encoding.name,
                "encoding_version": encoding.version,
                "variables": int(variables),
                "clauses": int(clauses),
                "bytes": len(packed),
                "sha256": hashlib.sha256(packed).hexdigest(),
                "cnf_bytes": len(text),
                "cnf_sha256": hashlib.sha256(text).hexdigest(),
            }
            written.append((row, packed))
    return _Prepared(certificate, result.stopped, written)


def _stem(problem: Problem, row: Json, with_encoding: bool) -> str:
    """It is safe on any file system, and does not give the answer away."""
    question, _, source = problem.title(row["at_least"]).partition(f" >= {row['at_least']}: ")
    words = f"{question} {source[:80]} k{row['at_least']} {row['encoding'] * with_encoding}"
    return "-".join(re.findall(r"[a-z0-9]+", words.lower()))
