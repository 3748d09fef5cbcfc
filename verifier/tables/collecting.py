"""What becomes of each row as it is finished."""

from collections.abc import Callable, Sequence

from verifier.bundles.writing import Bundle
from verifier.model.concept_class import origin_of, path_of
from verifier.render.text import read_as
from verifier.runtime.words import counted, printable
from verifier.tables.filling import Filling
from verifier.tables.result import TableResult
from verifier.tables.rows import TableRow, Tally

_ENDINGS = {
    "time": "The time limit was reached",
    "memory": "Memory ran out",
    "cluster": "The cluster was lost",
    "interrupt": "It was interrupted",
}


class Collector:
    def __init__(
        self,
        quantities: Sequence[str],
        summary: bool,
        bundle: Bundle | None,
        on_row: Callable[[TableRow], None] | None,
    ) -> None:
        self._quantities, self._bundle, self._on_row = quantities, bundle, on_row
        self._tally = Tally(quantities) if summary else None
        self._rows: list[TableRow] = []
        self._errors: list[str] = []
        self._readings: list[str] = []
        self._has_bad_row = False

    def add(self, row: TableRow) -> None:
        self._errors += [f"{row.source}, {name}: {cause}" for name, cause in row.errors.items()]
        if row.data is None:
            self._has_bad_row = True
            self._errors.append(f"{row.source}: {row.error}")
        elif path_of(row.data) and not origin_of(row.data):
            self._readings.append(f"{row.source}: {read_as(row.data)}")
        if self._tally is None:
            self._rows.append(row)
        elif row.data is not None:
            self._tally.add(row)
        if self._on_row:
            self._on_row(row)
        for name, result in row.values.items():
            if self._bundle and row.data and result.certificate:
                stem = f"{row.source} {name}"
                self._bundle.add_value(row.data, result.certificate, stem, row.source)

    def result(self, filling: Filling) -> TableResult:
        notes = list(self._readings)
        if filling.resumed:
            notes.append(f"From the checkpoint: {counted(filling.resumed, 'cell')}.")
        if filling.stop.reason:
            cause = _ENDINGS[filling.stop.reason]
            cause = "A write failed" if filling.stop.failure else cause
            notes.append(f"{cause}, so rows may be missing.")
        notes += filling.stop.notes if filling.stop.reason == "cluster" else []
        notes += self._bundle.notes if self._bundle else []
        return TableResult(
            quantities=tuple(self._quantities),
            rows=tuple(self._rows),
            summary=self._tally.combinations() if self._tally else None,
            stopped=filling.stop.reason or min(filling.cell_stops - {"error"}, default=None),
            errors=tuple(map(printable, self._errors)),
            notes=tuple(map(printable, notes)),
            resumed=filling.resumed,
            _has_bad_row=self._has_bad_row,
            _has_failed_cell="error" in filling.cell_stops,
        )
