"""A suite as files for others: the formulas, a manifest, and a bundle for the answers."""

import hashlib
import json
import lzma
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, count

from concept_encodings import Encoding, encodings_of
from verifier.api.export import encode
from verifier.benchmarking.records import as_csv
from verifier.benchmarking.suite import Problem, Suite
from verifier.bundles.writing import Bundle
from verifier.clock import Deadline
from verifier.engines import formulas
from verifier.engines.driver import answer
from verifier.engines.options import Options
from verifier.errors import EngineError, InputError, TooLargeError
from verifier.files import PathLike
from verifier.jobs.isolation import Job
from verifier.jobs.runner import Runner
from verifier.plain import Json
from verifier.words import counted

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
    bundle = Bundle(folder, suite.inputs)
    prepared = _prepare_all(asked, value_limit, runner, show)
    rows: dict[str, Json] = {}
    for (problem, _), each in zip(asked, prepared, strict=True):
        question = problem.question
        name = f"{question.name} {problem.name}"
        evidence = {
            "certificate": bundle.add_value(
                question.original, each.certificate, name, problem.name
            ),
            "matrix": bundle.add_matrix(question.original),
        }
        for row, content in each.formulas:
            stem = _stem(problem, row, bool(encodings))
            names = chain([f"{stem}.cnf.xz"], (f"{stem}-{number}.cnf.xz" for number in count(2)))
            file = bundle.add_file(next(name for name in names if name not in rows), content)
            rows[file] = {"file": file} | row | evidence
    if not rows:
        raise InputError("the suite asks for no size above 0, so there is nothing to export")
    bundle.add_file(MANIFEST, as_csv(list(rows.values())).encode())
    bundle.finish()
    satisfiable = sum(row["expected"] == "sat" for row in rows.values())
    notes = [f"exported {counted(len(rows), 'formula')}, {satisfiable} of them satisfiable"]
    unsettled = [p for p in prepared if p.certificate["lower"] < p.certificate["upper"]]
    if unsettled:
        notes.append(
            f"{counted(len(unsettled), 'interval')} left open at up to {value_limit:g} s each "
            "(--value-limit): the answers are certified, but another export may ask other sizes"
        )
    stopped = (unsettled[0].stopped or "time") if unsettled else None
    return Exported(tuple(rows.values()), stopped, tuple(notes))


def _in_clauses(problem: Problem, names: Sequence[str]) -> list[Encoding]:
    question = problem.question.name
    if not names:
        return [formulas.find_encoding(question, "sat")]
    return [e for e in encodings_of(question) if e.name in names and e.kind == "cnf"]


def _prepare_all(
    asked: Sequence[tuple[Problem, list[Encoding]]],
    limit: float,
    runner: Runner,
    show: Callable[[str], None],
) -> list[_Prepared]:
    jobs = [Job(str(i), partial(_prepare, *each, limit)) for i, each in enumerate(asked)]
    done: dict[str, _Prepared] = {}
    with closing(runner.run(jobs, lambda: show(f"{len(done)} of {len(jobs)} classes"))) as reports:
        for report in reports:
            if report.ending != "finished":
                error = TooLargeError if report.ending == "memory" else EngineError
                raise error(f"{asked[int(report.job.key)][0].name}: {report.value}")
            done[report.job.key] = report.value
    return [done[job.key] for job in jobs]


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
