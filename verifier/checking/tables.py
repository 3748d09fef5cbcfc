"""Handing a class to the checkers."""

from weakref import WeakKeyDictionary

from verifier.checking.native import NativeTable
from verifier.checking.reference import Table
from verifier.checking.reference.cells import Cells
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.model.labelled import cells_of, flags_of
from verifier.runtime.compiled import require_compiled

_tables: WeakKeyDictionary[ConceptClass, Table] = WeakKeyDictionary()


def table_of(data: ConceptClass) -> Table:
    """The checker gets the rows alone. What it works out from them is kept while the class is."""
    if data not in _tables:
        _tables[data] = reference_table_of(data) if flags_of(data) else _native_table(data)
    return _tables[data]


def reference_table_of(data: ConceptClass) -> Table:
    """With this one, no compiled code runs."""
    if flags := flags_of(data):
        return Cells(cells_of(data), flags)
    return Table(storage_of(data).sets, data.points)


def _native_table(data: ConceptClass) -> NativeTable:
    require_compiled("_native_checker")
    return NativeTable(storage_of(data).starts, storage_of(data).items, data.points)
