"""The flags that say how to read a class."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from verifier.model.labelled import CellKind
from verifier.runtime.arguments import Epsilon
from verifier.runtime.errors import InputError

CELL_FLAGS = ("labels", "partial", "margin")


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    closed: bool = False
    directed: bool = False
    bipartite: bool = False
    header: bool | None = None  # None: tell from the content
    names: bool | None = None
    select: str | None = None  # a sheet or an array, in a file with several
    nonzero: bool = False
    columns: Sequence[str | int] | None = None  # by name, or by number from 1
    labels: bool = False
    partial: bool = False
    margin: Epsilon | None = None
    is_checked: bool = field(default=False, compare=False)  # the reading is a guess, or advice

    def __post_init__(self) -> None:
        if self.bipartite and (self.closed or self.directed):
            raise InputError("--bipartite goes with neither --closed nor --directed")
        if isinstance(self.columns, str):
            rows = csv.reader(self.columns.splitlines(), skipinitialspace=True)
            object.__setattr__(self, "columns", [name.strip() for row in rows for name in row])
        if self.columns is not None and len(self.columns) != 2:
            raise InputError("--columns takes two columns, as in --columns source,target")

        if self.cell_kind:
            others = ("closed", "directed", "bipartite", "nonzero", "columns")
            self.refuse("a class that is not 0/1", *others)

    @property
    def cell_kind(self) -> CellKind | None:
        return CellKind.of(self.labels, self.partial, self.margin)

    def following(self, advice: str) -> "ReadOptions":
        """With flags such as `--format sets` or `--no-header` added."""
        changes: dict[str, Any] = {}
        for flag, _, value in (each.strip().partition(" ") for each in advice.split("--")[1:]):
            changes[flag.removeprefix("no-")] = value or not flag.startswith("no-")
        changes |= {"margin": "1"} if "margin" in changes else {}  # any G reads the same cells
        return replace(self, **changes, is_checked=True)

    def refuse(self, what: str, *flags: str) -> None:
        """A flag that would be ignored is an error, as the user expects it to matter."""
        for flag in flags:
            if getattr(self, flag) is not getattr(ReadOptions, flag):
                raise InputError(f"--{flag} does not apply to {what}")
