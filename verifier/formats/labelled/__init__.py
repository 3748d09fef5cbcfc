"""Reading a class that is not 0/1: what files and Python values share."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from verifier.formats.cells import is_missing
from verifier.formats.columns import flag_for
from verifier.formats.source import ReadError, quoted
from verifier.model.labelled import (
    NOTHING,
    UNDEFINED,
    CellKind,
    LabelledClass,
    NoValueError,
    from_cells,
    require_few_cells,
)
from verifier.runtime.words import counted

Fault = Callable[[int, int, str, list[str]], ReadError]  # a row, a column, a cause and advice

_MOST_LISTED = 6
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")


def from_written(rows: Sequence[Sequence[str]], kind: CellKind, fault: Fault) -> LabelledClass:
    """The rows have one length."""
    require_few_cells(len(rows), len(rows[0]))
    counts = Counter(chain(*rows))
    read, spelled = kind.reader(counts), {}

    def fault_at(cell: str, cause: str, advice: list[str]) -> ReadError:
        row = next(number for number, cells in enumerate(rows) if cell in cells)
        return fault(row, rows[row].index(cell), cause, advice)

    for cell in counts:
        try:
            spelled[cell] = read(cell)
        except NoValueError as expected:
            cause = f"expected {expected}, found {quoted(cell) if cell else 'an empty cell'}"
            defined = [each for each in counts if not is_missing(each)]
            more = "" if kind.labels or kind.margin else flag_for(defined)
            raise fault_at(cell, cause, ["--partial" if is_missing(cell) else more]) from None
    with_comma = [cell for cell in counts if kind.margin and "," in cell]
    if with_comma and (all(map(_THOUSANDS.fullmatch, with_comma)) or "." in "".join(counts)):
        cause = f"the comma in {quoted(with_comma[0])} may mark decimals or thousands"
        raise fault_at(with_comma[0], cause, [])
    data = from_cells((map(spelled.__getitem__, cells) for cells in rows), kind)
    undefined = sum(count for cell, count in counts.items() if spelled[cell] is None)
    labels = sorted({label for label in spelled.values() if label is not None})
    return replace(data, description=_described(kind, labels, undefined))


def _described(kind: CellKind, labels: list[str], undefined: int) -> str:
    """A label that might have been meant as undefined is always listed."""
    text = "table of numbers" if kind.margin else "0/1 matrix"
    if kind.labels:
        labels.sort(key=lambda label: label not in UNDEFINED and label.lower() not in NOTHING)
        listed = [*map(quoted, labels[:_MOST_LISTED]), *[".."] * (len(labels) > _MOST_LISTED)]
        text = f"table of {counted(len(labels), 'label')} ({', '.join(listed)})"
    return f"{text} ({counted(undefined, 'cell')} undefined)" if kind.partial else text
