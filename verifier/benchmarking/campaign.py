"""Running a suite: certify the answers, run what is not yet recorded, and write the results."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from concept_encodings import encodings_of
from verifier.arguments import require_seed
from verifier.benchmarking import plots
from verifier.benchmarking.comparison import comparisons
from verifier.benchmarking.export import Exported, export_suite
from verifier.benchmarking.page import page
from verifier.benchmarking.plans import Plan, Rules, digest, entrants_for, plans_for
from verifier.benchmarking.records import RECORDS, VALUES, as_csv, environment, make_record
from verifier.benchmarking.result import BenchResult
from verifier.benchmarking.scores import scores, times
from verifier.benchmarking.suite import Suite, load_suite
from verifier.benchmarking.true_values import DEFAULT_LIMIT, TrueValues
from verifier.errors import InputError, Stop
from verifier.files import PathLike, make_folder, require_writable, write_atomically
from verifier.jobs.isolation import Job
from verifier.jobs.journal import open_journal
from verifier.jobs.runner import Runner, open_runner
from verifier.jobs.worker import leave_note
from verifier.plain import Json
from verifier.questions import QUESTIONS
from verifier.render.plotting import save_figure
from verifier.solvers.registry import find_solver

__all__ = ["BenchResult", "bench"]

_PAGE = "report.html"
_OUTPUTS = ("records.jsonl", "values.jsonl", "results.csv", "cactus.svg", "scatter.svg", _PAGE)
_Show = Callable[[str], None]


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
        make_folder(out)
        for name in _OUTPUTS:
            require_writable(Path(out, name), inputs=loaded.inputs)
    exported, result = Exported(), BenchResult((), (), 0, limit, None, ())
    with open_runner(jobs if jobs is not None or cluster else 1, cluster) as runner:
        if export is not None:
            exported = export_suite(loaded, export, encodings, value_limit, runner, show)
        if out is not None:
            result = _run(loaded, rules, Path(out), value_limit, runner, show)
    if out is not None and result.records:
        result = _written(result, loaded.name, Path(out))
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
    known = dict.fromkeys(encoding.name for name in QUESTIONS for encoding in encodings_of(name))
    for name in rules.encodings:
        if name not in known:
            raise InputError(f"the encoding {name!r} is unknown; choose from {', '.join(known)}")


def _run(
    suite: Suite, rules: Rules, out: Path, value_limit: float, runner: Runner, show: _Show
) -> BenchResult:
    stop, limit = Stop(), rules.time_limit
    with (
        open_journal(out / "records.jsonl", RECORDS) as journal,
        open_journal(out / "values.jsonl", VALUES) as values,
    ):
        truth = TrueValues(values, value_limit)
        plans: dict[str, Plan] = {}
        for problem in suite.problems:
            question = problem.question
            if entrants := list(entrants_for(question, rules)):
                show(f"the true value of {question.name}, for up to {value_limit:g} s")
                matrix = str(question.data._table.fingerprint()["sha256"])
                bounds = truth.bounds(question, digest(question.name, question.parameters, matrix))
                plans |= plans_for(problem, matrix, *bounds, entrants)
        if not plans:
            raise InputError("none of these solvers and encodings fits a question of the suite")
        pending = [
            Job(key, partial(_noting_machine, plan.run), limit, rules.memory_limit)
            for key, plan in plans.items()
            if key not in journal.records
        ]
        done = resumed = len(plans) - len(pending)
        with (
            stop.catching(),
            closing(runner.run(pending, lambda: show(f"{done} of {len(plans)} runs"))) as reports,
        ):
            for report in reports:
                key = report.job.key
                journal.append(key, make_record(plans[key].fields | environment(), report))
                done += 1
    records = tuple(journal.records[key] for key in plans if key in journal.records)
    table, pairs = tuple(scores(records, limit)), tuple(comparisons(records, limit))
    return BenchResult(table, records, resumed, limit, stop.reason, (truth.note,), pairs)


def _noting_machine(call: Callable[[], Json]) -> Json:
    leave_note(**environment())  # on a cluster it is not the machine that writes the record
    return call()


def _written(result: BenchResult, suite: str, out: Path) -> BenchResult:
    """Writes the table, the plots and the page. The result gets a note if there are no plots."""
    write_atomically(out / "results.csv", as_csv(result.records))
    entrants, figures = times(result.records), {}
    try:
        figures[out / "cactus.svg"] = plots.cactus(entrants, result.time_limit)
        if len(entrants) > 1:
            figures[out / "scatter.svg"] = plots.scatter(entrants, result.time_limit)
    except InputError as error:
        result = replace(result, notes=(*result.notes, f"no plots were drawn, as {error}"))
    for path, figure in figures.items():
        save_figure(figure, path)
    drawn = [path.read_text(encoding="utf-8") for path in figures]
    write_atomically(out / _PAGE, page(suite, result, drawn))
    return result
