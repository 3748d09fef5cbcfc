"""Handing a class to the checkers."""

from weakref import WeakKeyDictionary

from verifier.checking.native import NativeTable
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.runtime.compiled import require_compiled

_tables: WeakKeyDictionary[ConceptClass, NativeTable] = WeakKeyDictionary()


def table_of(data: ConceptClass) -> NativeTable:
    """The checker gets the rows alone. What it works out from them is kept while the class is."""
    if data not in _tables:
        require_compiled("_native_checker")
        _tables[data] = NativeTable(storage_of(data).starts, storage_of(data).items, data.points)
    return _tables[data]
