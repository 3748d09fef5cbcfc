"""The Hodges bounds for the terminal."""

from collections.abc import Iterator, Mapping, Sequence

from verifier.api.hodges import HodgesResult
from verifier.api.sweep import SweepResult
from verifier.render.text import depth_of, table_lines, witness_lines
from verifier.result import Result
from verifier.theorems.inequalities import BoundStatus, halfgraph_name
from verifier.theorems.small_classes import as_strings
from verifier.words import interval

_VERDICTS = {
    True: "Every bound holds.",
    None: "No bound is violated, but the intervals leave some open.",
    False: "A proved bound is violated. This is a bug in verifier, not a counterexample.",
}


def quantity_rows(results: Mapping[str, Result]) -> list[tuple[str, ...]]:
    header = ("quantity", "value", "lower bound", "upper bound")
    rows = [
        (
            f"{name}({r.parameters['epsilon']})" if "epsilon" in r.parameters else name,
            interval(r.lower, r.upper),
            r.assurance.lower,
            r.assurance.upper,
        )
        for name, r in results.items()
    ]
    return [header, *rows]


def bound_rows(bounds: Sequence[BoundStatus]) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [("bound", "status", "values", "slack")]
    for bound in bounds:
        right = "over 2^62" if bound.right is None else str(bound.right)
        slack = (
            right if bound.slack is None else f"{'' if bound.exact else 'at least '}{bound.slack}"
        )
        settled = bound.status == "holds" or bound.exact
        rows.append(
            (
                bound.statement,
                bound.status,
                *((f"{bound.left} <= {right}", slack) if settled else ("", "")),
            )
        )
    return rows


def verdict(holds: bool | None) -> str:
    return _VERDICTS[holds]


def table_lines_of(results: Mapping[str, Result], bounds: Sequence[BoundStatus]) -> Iterator[str]:
    for rows in (quantity_rows(results), bound_rows(bounds)):
        yield ""
        yield from table_lines(rows)


def hodges_lines(result: HodgesResult) -> Iterator[str]:
    data = result.ldim._data
    half = halfgraph_name(result.halfgraph.parameters["convention"])
    results = {"ldim": result.ldim, "dual_ldim": result.dual_ldim, half: result.halfgraph}
    yield from table_lines_of(results, result.bounds)
    tree, chain = result.tree_from_halfgraph, result.halfgraph_from_tree
    size, depth, level = result.halfgraph.lower, result.ldim.lower, result.assurance
    yield f"\nThe half-graph of size {size} gives a tree of depth {depth_of(tree)} ({level}):"
    yield from witness_lines("ldim", tree, data)
    yield f"\nThe tree of depth {depth} gives a chain of size {len(chain['points'])} ({level}):"
    yield from witness_lines("halfgraph", chain, data)
    yield f"\n{verdict(result.holds)}"


def sweep_lines(result: SweepResult, saved: str) -> Iterator[str]:
    rows = [("bound", "closest", "class")] + [
        (
            e.statement,
            f"{e.left} <= {e.right}",
            as_strings(e.matrix),
        )
        for e in result.extremes
    ]
    yield from table_lines(rows)
    engines = ", ".join(result.engines)
    yield f"\n{result.classes:,} classes passed under {engines} in {result.seconds:.1f} s."
    if result.failure:
        yield f"FAILED: {result.failure}. This is a bug in verifier; the class is in {saved}."
    else:
        yield "The sweep was cut short." if result.stopped else "No violation and no disagreement."
