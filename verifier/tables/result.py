"""A finished table."""

from dataclasses import dataclass, field
from typing import Any

from verifier.render.text import Shown
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike
from verifier.tables.plot import plot_rows
from verifier.tables.rows import Combination, TableRow
from verifier.tables.writing import WRITERS, Sheet, Value, as_html, spread


@dataclass(frozen=True, kw_only=True)
class TableResult(Shown):
    """It has `rows`, or else the `summary` that was asked for in their place."""

    quantities: tuple[str, ...]
    rows: tuple[TableRow, ...] = field(repr=False)
    summary: tuple[Combination, ...] | None = field(repr=False)
    stopped: str | None  # what cut the table or a cell short, as in `Stop`
    errors: tuple[str, ...]  # why rows or cells are missing
    notes: tuple[str, ...]  # how files were read, and the like
    resumed: int  # cells that were taken from the checkpoint
    _has_bad_row: bool = field(repr=False)
    _has_failed_cell: bool = field(repr=False)

    def render(self, to: str = "text") -> str:
        """As text, csv, markdown or latex."""
        if to not in WRITERS:
            raise InputError(f"a table cannot be {to!r}; choose from {', '.join(WRITERS)}")
        return WRITERS[to](self._sheet(for_programs=to == "csv"))

    def to_frame(self) -> Any:
        """A pandas frame with the columns of the CSV. A value that is not exact is missing."""
        try:
            import pandas  # type: ignore[import-untyped]
        except ImportError:
            raise InputError("a frame needs pandas: pip install pandas") from None
        columns, rows = spread(self._sheet(for_programs=True), lambda entry: entry.value)
        frame = pandas.DataFrame(rows, columns=columns)
        if any(row.parameter is not None for row in self.rows):
            frame.insert(1, "parameter", [row.parameter for row in self.rows])
        return frame.convert_dtypes()

    def plot(self, path: PathLike) -> None:
        """Each quantity against the first range of its family, as .svg, .pdf or .png."""
        plot_rows(self.rows, self.quantities, path)

    def _sheet(self, for_programs: bool = False) -> Sheet:
        """For programs the arguments come last, so that no other column depends on the source."""
        lines: list[list[Value]] = []
        if self.summary is not None:
            lines = [[*each.values.values(), each.count, each.example] for each in self.summary]
            return Sheet((*self.quantities, "count", "example"), self.quantities, lines)
        given = list(dict.fromkeys(name for row in self.rows for name in row.arguments))
        columns = ["source", "concepts", "points", *self.quantities]
        place = len(columns) if for_programs else 1
        for row in self.rows:
            size = (row.data.concepts, row.data.points) if row.data else (None, None)
            lines.append([row.source, *size, *row._entries(self.quantities)])
            values = (row.arguments.get(name, "") for name in given)
            lines[-1][place:place] = [v if isinstance(v, int) else str(v) for v in values]
        columns[place:place] = [f"argument_{name}" if name in columns else name for name in given]
        return Sheet(columns, self.quantities, lines)

    def _lines(self) -> list[str]:
        return [*self.render().splitlines(), *self.notes, *self.errors]

    def _repr_html_(self) -> str:
        from verifier.render.html import preformatted

        remarks = [*self.notes, *self.errors]
        return as_html(self._sheet()) + (preformatted(remarks) if remarks else "")
