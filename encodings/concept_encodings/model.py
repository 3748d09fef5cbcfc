"""A small model: 0/1 variables numbered from 1, clauses, and linear rows."""

from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from typing import Literal, TypeVar

Name = TypeVar("Name", bound=Hashable)
Relation = Literal["<=", ">=", "="]


@dataclass(frozen=True)
class Row:
    terms: Mapping[int, int]  # variable -> coefficient
    relation: Relation
    bound: int

    def holds(self, true: Set[int]) -> bool:
        excess = sum(factor for x, factor in self.terms.items() if x in true) - self.bound
        return {"<=": excess <= 0, ">=": excess >= 0, "=": excess == 0}[self.relation]


@dataclass
class Model:
    variables: int = 0
    clauses: list[list[int]] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    maximise: list[int] = field(default_factory=list)  # the sum of these, if any

    def variable(self) -> int:
        self.variables += 1
        return self.variables

    def group(self, names: Iterable[Name]) -> dict[Name, int]:
        """A new variable for each name."""
        return {name: self.variable() for name in names}

    def clause(self, *literals: int) -> None:
        self.clauses.append(list(literals))

    def row(self, terms: Mapping[int, int], relation: Relation, bound: int) -> None:
        self.rows.append(Row(terms, relation, bound))

    def all_rows(self) -> Iterable[Row]:
        """The linear rows, then each clause as one."""
        yield from self.rows
        for clause in self.clauses:
            terms: dict[int, int] = {}
            for literal in clause:
                terms[abs(literal)] = terms.get(abs(literal), 0) + (1 if literal > 0 else -1)
            yield Row(terms, ">=", 1 - sum(literal < 0 for literal in clause))

    def is_satisfied_by(self, true: Set[int]) -> bool:
        return all(row.holds(true) for row in self.rows) and all(
            any((abs(x) in true) == (x > 0) for x in clause) for clause in self.clauses
        )

    def literals(self) -> int:
        return sum(map(len, self.clauses)) + sum(len(row.terms) for row in self.rows)


def times(coefficient: int, variables: Iterable[int]) -> dict[int, int]:
    """Terms for a row; join them with `|` where their variables differ."""
    return dict.fromkeys(variables, coefficient)


def chosen(group: Mapping[Name, int], true: set[int]) -> list[Name]:
    return [name for name, variable in group.items() if variable in true]
