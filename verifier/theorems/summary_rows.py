"""Quantities and bounds as rows of a table."""

from collections.abc import Iterator, Mapping, Sequence

from verifier.engines.result import Result
from verifier.render.text import table_lines
from verifier.runtime.words import interval
from verifier.theorems.inequalities import BoundStatus

VERDICTS = {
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


def table_lines_of(results: Mapping[str, Result], bounds: Sequence[BoundStatus]) -> Iterator[str]:
    for rows in [quantity_rows(results), bound_rows(bounds)][: 1 + bool(bounds)]:
        yield ""
        yield from table_lines(rows)
