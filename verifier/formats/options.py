"""The flags that say how to read a class."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from verifier.runtime.errors import InputError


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
    is_checked: bool = field(default=False, compare=False)  # the reading is a guess, or advice

    def __post_init__(self) -> None:
        if self.bipartite and (self.closed or self.directed):
            raise InputError("--bipartite goes with neither --closed nor --directed")
        if isinstance(self.columns, str):
            rows = csv.reader(self.columns.splitlines(), skipinitialspace=True)
            object.__setattr__(self, "columns", [name.strip() for row in rows for name in row])
        if self.columns is not None and len(self.columns) != 2:
            raise InputError("--columns takes two columns, as in --columns source,target")

    def following(self, advice: str) -> "ReadOptions":
        """With flags such as `--format sets` or `--no-header` added."""
        changes: dict[str, Any] = {}
        for flag, _, value in (each.strip().partition(" ") for each in advice.split("--")[1:]):
            changes[flag.removeprefix("no-")] = value or not flag.startswith("no-")
        return replace(self, **changes, is_checked=True)

    def refuse(self, what: str, *flags: str) -> None:
        """A flag that would be ignored is an error, as the user expects it to matter."""
        for flag in flags:
            if getattr(self, flag) is not getattr(ReadOptions, flag):
                raise InputError(f"--{flag} does not apply to {what}")
