"""NumPy's .npy and .npz files, SciPy's sparse .npz, and Excel workbooks. Nothing is unpickled."""

import io
import math
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from verifier.concept_class import ConceptClass, require_shape
from verifier.errors import InputError
from verifier.files import MAX_BYTES
from verifier.formats.delimited import Row
from verifier.formats.objects import from_object
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source, library_errors, quoted
from verifier.formats.table import read_table

if TYPE_CHECKING:
    from zipfile import ZipFile

_MAX_SHEET_CELLS = 50_000_000


def _choose(names: Sequence[str], options: ReadOptions, what: str) -> str:
    if options.select in names or (options.select is None and len(names) == 1):
        return options.select or names[0]
    listed = ", ".join(map(quoted, names[:20]))
    raise InputError(
        f"choose one of its {what}s with --select: {listed}" if names else f"it holds no {what}"
    )


def _archive(source: Source) -> "ZipFile":
    from zipfile import ZipFile

    archive = ZipFile(io.BytesIO(source.content))
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise InputError(f"the content exceeds the limit of {MAX_BYTES:,} bytes")
    return archive


def _load(content: bytes) -> np.ndarray:
    stream, formats = io.BytesIO(content), np.lib.format
    header = (
        formats.read_array_header_1_0
        if formats.read_magic(stream) == (1, 0)
        else formats.read_array_header_2_0
    )
    shape, _, dtype = header(stream)
    if dtype.hasobject:
        raise InputError("it holds pickled objects, which are never loaded")
    if math.prod(shape) * max(1, dtype.itemsize) > len(content):
        raise InputError(f"it is shorter than its shape {shape} says")
    return np.asarray(np.load(io.BytesIO(content), allow_pickle=False))


def read_npy(source: Source, options: ReadOptions) -> ConceptClass:
    with library_errors("a .npy file"):
        return from_object(_load(source.content), options, "NumPy array")


def read_npz(source: Source, options: ReadOptions) -> ConceptClass:
    with library_errors("a .npz file"):
        archive = _archive(source)
        members = {name.removesuffix(".npy"): name for name in archive.namelist()}
        if not {"format", "shape", "data"} <= members.keys():
            return from_object(
                _load(archive.read(members[_choose(list(members), options, "array")])),
                options,
                "NumPy array",
            )
        import scipy.sparse

        require_shape(
            *{name: _load(archive.read(member)) for name, member in members.items()}["shape"]
        )
        matrix = scipy.sparse.load_npz(io.BytesIO(source.content))
        if hasattr(matrix, "check_format"):
            matrix.check_format(full_check=True)
        return from_object(matrix, options, "SciPy sparse array")


def read_xlsx(source: Source, options: ReadOptions) -> ConceptClass:
    import openpyxl

    with library_errors("an Excel workbook"), warnings.catch_warnings(action="ignore"):
        _archive(source)
        book = openpyxl.load_workbook(io.BytesIO(source.content), read_only=True, data_only=True)
        sheets = {
            sheet.title: rows for sheet in book.worksheets if (rows := _sheet_rows(sheet, source))
        }
    name = _choose(list(sheets), options, "sheet")
    return read_table(sheets[name], options, f"sheet {quoted(name)}")


def _sheet_rows(sheet: Any, source: Source) -> list[Row]:
    """The smallest rectangle that holds all the sheet's values."""
    sheet.reset_dimensions()  # what a file says of its own size is often wrong
    rows, cells = [], 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number % 1000 == 0:
            source.deadline.tick()
        rows.append((number, ["" if value is None else str(value).strip() for value in values]))
        cells = max(cells, len(values))
        if cells * number > _MAX_SHEET_CELLS:
            raise InputError(f"a sheet exceeds the limit of {_MAX_SHEET_CELLS:,} cells")
    used = [(number, column) for number, row in rows for column, cell in enumerate(row) if cell]
    if not used:
        return []
    left, right = min(column for _, column in used), max(column for _, column in used) + 1
    return [
        (number, (row + [""] * right)[left:right])
        for number, row in rows[used[0][0] - 1 : used[-1][0]]
    ]
