"""The check of a reading that was detected and not named, and advice that has to pass it.

A reader does not word its own advice. It raises a ReadError with the flags that may help, and
`checked` reads the input again under each of them, to offer only those that give a sound class.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain

from verifier.formats.options import ReadOptions
from verifier.formats.source import ReadError
from verifier.model.concept_class import ConceptClass, storage_of
from verifier.model.labelled import cells_of, flags_of
from verifier.runtime.errors import InputError
from verifier.runtime.words import counted


def _is_worth_offering(data: ConceptClass) -> bool:
    """Among ones and blanks, the blanks are zeros."""
    has_one_label = flags_of(data) and len(set(chain(*cells_of(data))) - {None}) < 2
    return data.concepts > 1 and not has_one_label


def checked(read: Callable[[ReadOptions], ConceptClass], options: ReadOptions) -> ConceptClass:
    def sound(options: ReadOptions) -> ConceptClass:
        """Any class can raise this doubt. Tables, sets and edges have more of their own."""
        data = read(options)
        is_doubted = options.is_checked and options.nonzero
        if is_doubted and len(storage_of(data).items) == data.rows * data.points > 1:
            raise InputError("no cell is zero, so every concept would hold every point")
        return data

    try:
        return sound(options)
    except ReadError as error:
        offers = []
        for flags in dict.fromkeys(error.advice):
            with suppress(InputError):
                if _is_worth_offering(data := sound(options.following(flags))):
                    shape = f"{counted(data.rows, 'concept')} on {counted(data.points, 'point')}"
                    offers.append(f"{flags} for {shape} ({data.description})")
        error.args = (f"{error}; pass {', or '.join(offers)}",) if offers else error.args
        raise
