"""Named classes. Nothing here runs a user's code, so a name may come from a data file.

The families of release 0.1.0 number their points and concepts and never get names, as that would
change the files that `generate` writes.
"""

from collections.abc import Sequence
from dataclasses import replace

from verifier.families import (
    algebra,
    boolean,
    geometry,
    labelled,
    networks,
    relations,
    schemes,
    subsets,
)
from verifier.families.building import Family
from verifier.model.concept_class import ConceptClass
from verifier.runtime.errors import InputError

FAMILIES = {
    family.name: family
    for module in (subsets, geometry, boolean, relations, algebra, schemes, networks, labelled)
    for family in vars(module).values()
    if isinstance(family, Family)
}
READ_BY_THE_FAMILY = ("GROUP", "SUBSET")


def build_family(name: str, arguments: Sequence[object], seed: int = 0) -> ConceptClass:
    values = parse_arguments(name, arguments)
    if seed < 0:  # it would repeat the class of its absolute value
        raise InputError(f"the seed must be an integer, 0 or more, not {seed}")
    options = {"seed": seed} if name == "random" else {}
    built = FAMILIES[name].build(*values, **options)
    return replace(built, description=" ".join(map(str, (name, *arguments))))


def parse_arguments(name: str, arguments: Sequence[object]) -> list[object]:
    if name not in FAMILIES:
        raise InputError(f"the family {name!r} is unknown; choose from {', '.join(FAMILIES)}")
    expected = FAMILIES[name].arguments
    usage = InputError(f"expected: {' '.join((name, *expected))}, with whole numbers for sizes")
    if not sum(not each.startswith("[") for each in expected) <= len(arguments) <= len(expected):
        raise usage
    try:
        values = [_parsed(str(each), what) for each, what in zip(arguments, expected, strict=False)]
    except ValueError:
        raise usage from None
    if any(isinstance(value, int) and value < 0 for value in values) or values[:1] == [0]:
        raise usage
    return values


def _parsed(text: str, what: str) -> object:
    if what in READ_BY_THE_FAMILY:
        return text
    return float(text) if what.startswith("[") else int(text)
