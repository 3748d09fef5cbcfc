"""Phrases that every rendering shares."""

from verifier.concept_class import ConceptClass
from verifier.result import Json

_TITLES = {"ldim": "Littlestone dimension"}
_WITNESSES = {"ldim": "a shattered tree of depth {}"}


def printable(name: str) -> str:
    """A name from a file, with anything that a terminal would act on spelled out."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in name)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def reading(data: ConceptClass) -> str:
    rows, points = counted(data.rows, "concept"), counted(data.points, "point")
    return f"{data.description}, {rows} ({data.concepts:,} distinct) × {points}"


def title(question: str, dual: bool, parameters: Json) -> str:
    return _TITLES[question].format(**parameters) + (" of the dual" if dual else "")


def witness_phrase(question: str, size: int) -> str:
    return _WITNESSES[question].format(size)


def interval(lower: int, upper: int) -> str:
    return str(lower) if lower == upper else f"between {lower} and {upper}"
