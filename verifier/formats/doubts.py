"""The check of a reading that was detected and not named, and advice that has to pass it.

A reader does not word its own advice. It raises a ReadError with the flags that may help, and
`checked` reads the input again under each of them, to offer only those that give a sound class.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.formats.columns import are_bit_strings, are_distinct
from verifier.formats.options import ReadOptions
from verifier.formats.source import ReadError, quoted
from verifier.words import counted

_MARKED_BIT = re.compile(r"(?:\\[a-zA-Z]+|<\w>|[\W_])*[01](?:</\w>|[\W_])*")  # as in \bar1 or (0)


def checked(read: Callable[[ReadOptions], ConceptClass], options: ReadOptions) -> ConceptClass:
    try:
        return _unless_degenerate(read(options), options)
    except ReadError as error:
        offers = []
        for flags in dict.fromkeys(error.advice):
            with suppress(InputError):
                advised = options.following(flags)
                data = _unless_degenerate(read(advised), advised)
                shape = f"{counted(data.rows, 'concept')} on {counted(data.points, 'point')}"
                if data.concepts > 1:
                    offers.append(f"{flags} for {shape} ({data.description})")
        if offers:
            error.args = (f"{error}; pass {', or '.join(offers)}",)
        raise


def _unless_degenerate(data: ConceptClass, options: ReadOptions) -> ConceptClass:
    """What shows in the class itself. Sets and edges have more doubts, which need their lines."""
    if not options.is_checked:
        return data
    if options.nonzero and len(data._items) == data.rows * data.points > 1:
        raise InputError("no cell is zero, so every concept would hold every point")
    for names, stated in ((data.concept_names, options.names), (data.point_names, options.header)):
        if stated or not names or not all(map(_MARKED_BIT.fullmatch, names)):
            continue
        marks = set("".join(names)) - {"0", "1"}  # R's [1,] is a name, and \bar1 is not
        if marks & set("\\*<") or (marks and not are_distinct(names)):
            marked = quoted(max(names, key=len))
            raise InputError(f"{marked} may be a name, or a marked bit: remove the mark")
    concepts = data.concept_names if data.points == 1 < data.rows and not options.names else None
    if concepts and are_bit_strings(concepts):
        raise InputError(f"{quoted(concepts[0])} may be a name, or a row of bits with a label")
    return data
