"""Many quantities of many classes."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Unpack

from verifier.api.reading import ReadFlags
from verifier.bundles.writing import bundle_if_asked, proves
from verifier.engines.formula_engine import with_engine
from verifier.engines.options import Options
from verifier.formats.options import ReadOptions
from verifier.model.concept_class import from_dense
from verifier.model.labelled import flags_of, from_cells
from verifier.questions import pose
from verifier.render.plotting import new_figure, plot_format
from verifier.runtime.clock import Deadline, time_limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike, require_writable
from verifier.runtime.jobs.journal import open_journal
from verifier.runtime.jobs.machine import cores
from verifier.runtime.jobs.opening import open_runner
from verifier.runtime.jobs.store import Store
from verifier.sources import Member, expand, has_range, input_file, listed, mapped
from verifier.tables.cells import Settings
from verifier.tables.collecting import Collector
from verifier.tables.filling import CHECKPOINT, Filling, Progress
from verifier.tables.plot import NEEDS_A_RANGE
from verifier.tables.result import TableResult
from verifier.tables.rows import TableRow


@time_limited
def table(
    sources: object,
    of: str | Sequence[str] = "ldim",
    *,
    map: str | Callable[..., object] | None = None,
    summary: bool = False,
    prove: bool | None = None,
    certificates: PathLike | None = None,
    checkpoint: PathLike | None = None,
    plot: PathLike | None = None,
    cell_limit: float = 60,
    time_limit: float | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    engine: str = "auto",
    solver: str | None = None,
    threads: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    on_row: Callable[[TableRow], None] | None = None,
    format: str | None = None,
    **flags: Unpack[ReadFlags],
) -> TableResult:
    """These quantities of each class. docs/tables.md explains the sources and the keywords."""
    if not cell_limit >= 0:
        raise InputError(f"the limit for a cell must be 0 seconds or more, not {cell_limit}")
    prove = proves(certificates, prove)
    threads = 1 if threads is None else threads  # the cores go to the cells
    options = Options(engine=engine, solver=solver, prove=prove, threads=threads, seed=seed)
    reading = ReadOptions(format, **flags)
    quantities = _quantities(of, options, reading)
    sources = sources if isinstance(sources, Mapping) else listed(sources)
    inputs = tuple(input_file(each) for each in (*listed(sources), map))
    members = expand(sources, reading, seed=seed, build_limit=cell_limit)
    members = members if map is None else mapped(members, map, cell_limit)
    with ExitStack() as stack:
        bundle = stack.enter_context(bundle_if_asked(certificates, (*inputs, checkpoint)))
        if checkpoint is not None:
            require_writable(checkpoint, inputs=inputs)
        if plot is not None:
            _require_plottable(sources, summary, plot, (*inputs, checkpoint))
        journal = stack.enter_context(open_journal(checkpoint, CHECKPOINT))
        stored = None if checkpoint is None else Store(journal)
        collector = Collector(quantities, summary, bundle, on_row)
        deadline, show = Deadline.after(time_limit), progress or (lambda _done, _known: None)
        end = time.time() + deadline.for_search().remaining()
        settings = Settings(options, cell_limit, end, bool(prove) or checkpoint is not None)
        with open_runner(jobs, cluster) as runner:
            filling = Filling(quantities, settings, runner, jobs or cores(), stored, deadline, show)
            filling.fill((_askable(each, quantities) for each in members), collector.add)
        if bundle is not None:
            with filling.stop.catching_failed_writes():
                bundle.finish()
    result = collector.result(filling)
    if plot is not None and result.rows:
        with filling.stop.catching_failed_writes():
            result.plot(plot)
    return filling.stop.delivered(result)


def _quantities(of: str | Sequence[str], options: Options, reading: ReadOptions) -> list[str]:
    names = [name.strip() for name in (of.split(",") if isinstance(of, str) else of)]
    if not names:
        raise InputError("a table needs a quantity, such as ldim")
    kind = reading.cell_kind
    for name in names:  # so that a slip stops the table at once, and not each cell
        with_engine(pose(name, from_cells([["0"]], kind) if kind else from_dense([[0]])), options)
    return list(dict.fromkeys(names))


def _askable(member: Member, quantities: Sequence[str]) -> Member:
    """A family may turn out not to be 0/1."""
    try:
        if member.data and flags_of(member.data):
            for name in quantities:
                pose(name, member.data)
    except InputError as error:
        return replace(member, data=None, error=str(error))
    return member


def _require_plottable(
    sources: Mapping[object, object] | Sequence[object],
    summary: bool,
    path: PathLike,
    inputs: tuple[object, ...],
) -> None:
    if summary:
        raise InputError("a summary has no parameter to plot against")
    if not any(isinstance(each, int | float) or has_range(each) for each in sources):
        raise InputError(NEEDS_A_RANGE)
    plot_format(path)
    require_writable(path, inputs=inputs)
    new_figure(1, 1)  # which needs Matplotlib
