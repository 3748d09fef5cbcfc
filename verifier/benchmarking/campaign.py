"""Running a suite: certify the answers, run what is not yet recorded, and write the results."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from concept_encodings import formulas_of
from verifier.benchmarking.comparison import comparisons
from verifier.benchmarking.export import Exported, export_suite
from verifier.benchmarking.outputs import require_results_folder, write_results
from verifier.benchmarking.plans import Plan, Rules, entrants_for, plans_for
from verifier.benchmarking.records import RECORDS, environment, is_answer, make_record
from verifier.benchmarking.result import BenchResult
from verifier.benchmarking.scores import scores
from verifier.benchmarking.suite import Suite, load_suite
from verifier.benchmarking.trial import OFF_THE_CLOCK
from verifier.benchmarking.true_values import DEFAULT_LIMIT, VALUES, TrueValues
from verifier.catalogue import QUESTIONS
from verifier.checking.tables import table_of
from verifier.runtime.arguments import require_seed
from verifier.runtime.clock import signals_held
from verifier.runtime.errors import InputError, SetbackError, Stop
from verifier.runtime.files import PathLike, make_folder
from verifier.runtime.jobs.isolation import Job
from verifier.runtime.jobs.journal import open_journal
from verifier.runtime.jobs.opening import open_runner
from verifier.runtime.jobs.runner import Runner
from verifier.runtime.jobs.store import Store
from verifier.runtime.jobs.worker import leave_note
from verifier.runtime.plain import Json
from verifier.runtime.signatures import typed
from verifier.runtime.words import printable
from verifier.solvers.registry import find_solver

__all__ = ["BenchResult", "bench"]

_Show = Callable[[str], None]


@typed
def bench(
    suite: PathLike,
    solvers: Sequence[str] = (),
    out: PathLike | None = None,
    *,
    export: PathLike | None = None,
    encodings: Sequence[str] = (),
    time_limit: float | None = None,
    memory_limit: float = 4096,
    value_limit: float | None = None,
    seed: int | Sequence[int] = 0,
    shuffle: bool = False,
    prove: bool = False,
    check_limit: float | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> BenchResult:
    """Run each solver on each instance, in seconds and megabytes per run, and resume from `out`.

    Each true value gets `value_limit` seconds: by default the suite's, or else `time_limit` if it
    is given, up to 60. A proof gets `check_limit` seconds: by default ten times the time limit.
    `export` is a folder for the formulas and their certified answers, and needs no solver.
    """
    loaded, show = load_suite(suite), progress or (lambda _: None)
    limit = float(loaded.time_limit if time_limit is None else time_limit)
    if value_limit is None:
        value_limit = loaded.value_limit
    if value_limit is None:
        value_limit = DEFAULT_LIMIT if time_limit is None else min(limit, DEFAULT_LIMIT)
    if check_limit is None:
        check_limit = min(10 * limit, 1e8)
    if not all(0 < each < 1e9 for each in (limit, memory_limit, value_limit, check_limit)):
        raise InputError("the limits on time and memory must be positive")
    given = seed if isinstance(seed, Sequence) else [seed]
    rules = Rules(
        solvers=solvers,
        encodings=encodings,
        seeds=list(dict.fromkeys(map(require_seed, given or [0]))),
        shuffle=bool(shuffle),
        time_limit=limit,
        memory_limit=float(memory_limit),
        prove=prove,
        check_limit=float(check_limit),
    )
    _require_work(rules, out, export)
    _require_names(rules)
    if out is not None:
        require_results_folder(Path(out), loaded.inputs)
    exported, result = Exported(), BenchResult((), (), 0, limit, None, ())
    with open_runner(jobs if jobs is not None or cluster else 1, cluster) as runner:
        if export is not None:
            exported = export_suite(loaded, export, encodings, value_limit, runner, show)
        if out is not None and exported.stopped not in ("interrupt", "cluster"):
            result = _run(loaded, rules, Path(out), value_limit, runner, show)
    return replace(
        result,
        exported=exported.rows,
        stopped=result.stopped or exported.stopped,
        notes=(*result.notes, *exported.notes),
    )


def _require_work(rules: Rules, out: PathLike | None, export: PathLike | None) -> None:
    if isinstance(rules.solvers, str):
        raise InputError("give a list of one or more solvers")
    if rules.solvers and out is None:
        raise InputError("give a folder for the results, with --out")
    if not rules.solvers and (out is not None or export is None):
        raise InputError("give one or more solvers with --solver and --out, or give --export")
    if not rules.solvers and (rules.shuffle or rules.prove or rules.seeds != [0]):
        raise InputError("--seed, --shuffle and --prove are for runs, and do not change an export")


def _require_names(rules: Rules) -> None:
    for solver in set(rules.solvers) - {"search"}:
        find_solver(solver)
    known = dict.fromkeys(
        encoding.name for name in QUESTIONS for encoding in formulas_of(name).encodings
    )
    for name in rules.encodings:
        if name not in known:
            raise InputError(f"the encoding {name!r} is unknown; choose from {', '.join(known)}")


def _run(
    suite: Suite, rules: Rules, out: Path, value_limit: float, runner: Runner, show: _Show
) -> BenchResult:
    stop, limit = Stop(), rules.time_limit
    make_folder(out)
    with (
        open_journal(out / "records.jsonl", RECORDS) as journal,
        open_journal(out / "values.jsonl", VALUES) as values,
    ):
        truth = TrueValues(Store(values), value_limit)
        plans = _plans(suite, rules, truth, show)
        done = {k: r for k, r in journal.records.items() if k in plans and is_answer(r)}
        resumed = len(done)
        pending = [
            Job(key, partial(_noting_machine, plan.run), OFF_THE_CLOCK, rules.memory_limit)
            for key, plan in plans.items()
            if key not in done
        ]
        reports = runner.run(pending, lambda: show(f"{len(done)} of {len(plans)} runs"))
        with stop.catching_failed_writes(), stop.catching(), closing(reports):
            for report in reports:
                key, fields = report.job.key, plans[report.job.key].fields
                with stop.at_limits():
                    if report.ending == "setback":
                        run = f"{fields['entrant']} on {fields['instance']}"
                        raise SetbackError(f"no record of {run}: {report.value}; run again")
                    journal.append(key, make_record(fields | environment(), report))
                    done[key] = journal.records[key]
        with signals_held():
            records = tuple(done[key] for key in plans if key in done)
            table, pairs = tuple(scores(records, limit)), tuple(comparisons(records, limit))
            notes = (truth.note, *map(printable, stop.notes))
            result = BenchResult(table, records, resumed, limit, stop.reason, notes, pairs)
            if records:
                with stop.catching_failed_writes():
                    result = replace(result, notes=(*notes, *write_results(result, suite, out)))
    return stop.delivered(result)


def _plans(suite: Suite, rules: Rules, truth: TrueValues, show: _Show) -> dict[str, Plan]:
    plans: dict[str, Plan] = {}
    for problem in suite.problems:
        question = problem.question
        if entrants := list(entrants_for(question, rules)):
            show(f"the true value of {question.name}, for up to {truth.limit:g} s")
            matrix = str(table_of(question.data).fingerprint()["sha256"])
            bounds = truth.bounds(question)
            plans |= plans_for(problem, matrix, *bounds, entrants)
    if not plans:
        raise InputError("none of these solvers and encodings fits a question of the suite")
    return plans


def _noting_machine(call: Callable[[], Json]) -> Json:
    leave_note(**environment())  # on a cluster it is not the machine that writes the record
    return call()
