"""Excel workbooks."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl

from verifier.formats.arrays import choose, open_archive
from verifier.formats.bare_text import read_grid
from verifier.formats.delimited import Row
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, library_errors, quoted
from verifier.model.concept_class import ConceptClass
from verifier.runtime.errors import InputError

_MAX_SHEET_CELLS = 50_000_000
_ROWS_PER_TICK = 1000
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")


def read(source: Source, options: ReadOptions) -> ConceptClass:
    with library_errors("an Excel workbook"), warnings.catch_warnings(action="ignore"):
        archive = open_archive(source)
        book = _load(source, values=True)
        sheets = {sheet.title: _rows(sheet, source) for sheet in book.worksheets}
        parts = (part for part in archive.namelist() if "worksheets/" in part)
        has_formulas = any(_FORMULA.search(archive.read(part)) for part in parts)
        formulas = _load(source, values=False).worksheets if has_formulas else []
        uncomputed = {f.title: next(_uncomputed(f, book[f.title]), None) for f in formulas}
    used = [name for name in sheets if sheets[name] or uncomputed.get(name)]
    name = choose(used, options, "sheet")
    if cell := uncomputed.get(name):
        cause = "this formula has no stored value: open the workbook in a spreadsheet, and save it"
        raise ParseError(cell.row, cause, cell.column)
    return read_grid(Grid.of_rows(sheets[name], f"sheet {quoted(name)}"), options)


def _load(source: Source, *, values: bool) -> Any:
    book = openpyxl.load_workbook(io.BytesIO(source.content), read_only=True, data_only=values)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # what a file says of its own size is often wrong
    return book


def _uncomputed(formulas: Any, values: Any) -> Iterator[Any]:
    """A formula that gave empty text has no value either, but it has the type of text."""
    for formula_row, value_row in zip(formulas.iter_rows(), values.iter_rows(), strict=True):
        for formula, value in zip(formula_row, value_row, strict=True):
            if formula.data_type == "f" and value.value is None and value.data_type == "n":
                yield formula


def _rows(sheet: Any, source: Source) -> list[Row]:
    """The smallest rectangle that holds all the sheet's values."""
    rows, cells = [], 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number % _ROWS_PER_TICK == 0:
            source.tick()
        rows.append((number, ["" if value is None else str(value).strip() for value in values]))
        cells = max(cells, len(values))
        if cells * number > _MAX_SHEET_CELLS:
            raise InputError(f"a sheet exceeds the limit of {_MAX_SHEET_CELLS:,} cells")
    used = [(number, column) for number, row in rows for column, cell in enumerate(row) if cell]
    if not used:
        return []
    left, right = min(column for _, column in used), max(column for _, column in used) + 1
    filled = rows[used[0][0] - 1 : used[-1][0]]
    return [(number, (row + [""] * right)[left:right]) for number, row in filled]
