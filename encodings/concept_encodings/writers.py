"""A model as text in the standard formats.

Variable n is `n` in DIMACS and WCNF, and `xn` elsewhere.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from concept_encodings.model import Model, Row

_TERMS_PER_LINE = 12  # LP readers limit the length of a line


@dataclass(frozen=True)
class Objective:
    """The number of these variables that are true. There is at least one."""

    variables: Sequence[int]
    maximise: bool

    @property
    def costs(self) -> dict[int, int]:
        """For formats that only minimise."""
        return dict.fromkeys(self.variables, -1 if self.maximise else 1)

    def value_in(self, to: str) -> str:
        """That number, in terms of the optimum that a solver reports for a format."""
        if to == "wcnf":
            return f"{len(self.variables)} minus " * self.maximise + "the least cost"
        return "minus the optimum" if self.maximise and to != "lp" else "the optimum"


def dimacs(model: Model, comments: Sequence[str]) -> Iterator[str]:
    yield from (f"c {comment}".rstrip() for comment in comments)
    variables, clauses = model.variables, model.clauses
    if [] in clauses:  # not every reader takes an empty clause
        variables += 1
        clauses = [[variables], [-variables], *filter(None, clauses)]
    yield f"p cnf {variables} {len(clauses)}"
    yield from (" ".join(map(str, clause)) + " 0" for clause in clauses)


def wcnf(model: Model, comments: Sequence[str], objective: Objective) -> Iterator[str]:
    """As in the MaxSAT Evaluations from 2022 on: no `p` line, and `h` before a hard clause."""
    yield from (f"c {comment}".rstrip() for comment in comments)
    yield from (" ".join(map(str, ("h", *clause, 0))) for clause in model.clauses)
    yield from (f"1 {-cost * variable} 0" for variable, cost in objective.costs.items())


def _portable_rows(model: Model) -> tuple[int, list[Row]]:
    """No row is empty: one that cannot hold becomes an impossible demand on a new variable."""
    rows, impossible = [], False
    for row in model.all_rows():
        terms = {variable: factor for variable, factor in row.terms.items() if factor}
        if terms:
            rows.append(Row(terms, row.relation, row.bound))
        else:
            impossible |= not row.holds(set())
    if impossible or not rows:
        return model.variables + 1, [*rows, Row({model.variables + 1: 1}, ">=", 2 * impossible)]
    return model.variables, rows


def opb(
    model: Model, comments: Sequence[str], objective: Objective | None = None, full: bool = False
) -> Iterator[str]:
    """The `full` header is that of the 2024 competition. It adds the number of equations, and the
    bits that the largest sum of a constraint's or the objective's absolute values needs."""
    variables, rows = _portable_rows(model)
    header = f"* #variable= {variables} #constraint= {len(rows)}"
    if full:
        sums = [abs(row.bound) + sum(map(abs, row.terms.values())) for row in rows]
        bits = max([1, *sums, len(objective.costs) if objective else 0]).bit_length()
        header += f" #equal= {sum(row.relation == '=' for row in rows)} intsize= {bits}"
    yield header
    yield from (f"* {comment}".rstrip() for comment in comments)
    if objective:
        yield f"min: {' '.join(f'{cost:+d} x{x}' for x, cost in objective.costs.items())} ;"
    for row in rows:
        sign = -1 if row.relation == "<=" else 1  # the format has only >= and =
        terms = " ".join(
            f"{sign * factor:+d} x{variable}" for variable, factor in row.terms.items()
        )
        yield f"{terms} {'=' if row.relation == '=' else '>='} {sign * row.bound} ;"


def lp(model: Model, comments: Sequence[str], objective: Objective | None = None) -> Iterator[str]:
    variables, rows = _portable_rows(model)
    yield from (f"\\ {comment}".rstrip() for comment in comments)
    counted = set(objective.variables if objective else ())
    yield "Maximize" if objective and objective.maximise else "Minimize"
    yield " size:" if objective else " nothing:"
    yield from _wrapped([f"+ {x in counted:d} x{x}" for x in range(1, variables + 1)])
    yield "Subject To"
    for number, row in enumerate(rows, 1):
        terms = [
            f"{'-' if factor < 0 else '+'} {abs(factor)} x{variable}"
            for variable, factor in row.terms.items()
        ]
        yield from _wrapped([f"r{number}:", *terms, f"{row.relation} {row.bound}"])
    yield "Binaries"
    yield from _wrapped([f"x{variable}" for variable in range(1, variables + 1)])
    yield "End"


def _wrapped(words: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(words), _TERMS_PER_LINE):
        yield " " + " ".join(words[start : start + _TERMS_PER_LINE])


def mps(model: Model, comments: Sequence[str], objective: Objective | None = None) -> Iterator[str]:
    """Free MPS, with its fields also in the fixed format's columns while names are short.

    It always minimises, as not every reader heeds a section that says otherwise.
    """

    def card(kind: str, first: str, second: str = "", value: object = "") -> str:
        return f" {kind:2} {first:8}  {second:8}  {value:>12}".rstrip()

    variables, rows = _portable_rows(model)
    yield from (f"* {comment}".rstrip() for comment in comments)
    yield "NAME          verifier"
    yield "ROWS"
    goal, costs = ("cost", objective.costs) if objective else ("nothing", {})
    yield card("N", goal)
    columns = [[(goal, costs.get(variable, 0))] for variable in range(1, variables + 1)]
    for number, row in enumerate(rows, 1):
        yield card({"<=": "L", ">=": "G", "=": "E"}[row.relation], f"r{number}")
        for variable, factor in row.terms.items():
            columns[variable - 1].append((f"r{number}", factor))
    yield "COLUMNS"
    for variable, entries in enumerate(columns, 1):
        yield from (card("", f"x{variable}", name, factor) for name, factor in entries)
    yield "RHS"
    yield from (card("", "rhs", f"r{number}", row.bound) for number, row in enumerate(rows, 1))
    yield "BOUNDS"
    yield from (card("BV", "bounds", f"x{variable}") for variable in range(1, variables + 1))
    yield "ENDATA"


WRITERS: dict[str, Callable[[Model, Sequence[str]], Iterator[str]]] = {
    "dimacs": dimacs,
    "opb": opb,
    "opb24": partial(opb, full=True),
    "lp": lp,
    "mps": mps,
}
OBJECTIVE_WRITERS: dict[str, Callable[[Model, Sequence[str], Objective], Iterator[str]]] = {
    "wcnf": wcnf,
    "opb": opb,
    "opb24": partial(opb, full=True),
    "lp": lp,
    "mps": mps,
}
