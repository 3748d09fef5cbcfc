"""Phrases that every rendering shares."""

from verifier.concept_class import ConceptClass
from verifier.result import Json, Result

ANSWERS = {True: "yes", False: "no", None: "unknown"}
_TITLES = {
    "ldim": "Littlestone dimension",
    "vc": "VC dimension",
    "halfgraph": "Largest half-graph",
    "good": "Largest {epsilon}-good set",
    "excellent": "Largest {epsilon}-excellent set",
}
_CONVENTIONS = {
    "lt": "x_i in h_j iff i < j",
    "le": "x_i in h_j iff i <= j",
    "chain": "x_i in h_j iff i <= j, from h_0",
}
_WITNESSES = {
    "ldim": "a shattered tree of depth {}",
    "vc": "a shattered set of size {}",
    "halfgraph": "a half-graph of size {}",
    "good": "a good set of size {}",
    "excellent": "a set of {} that no good set splits",
}


def printable(name: str) -> str:
    """A name from a file, with anything that a terminal would act on spelled out."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in name)


def shortened(name: str, longest: int = 36) -> str:
    name = printable(name)
    return name if len(name) <= longest else name[: longest - 1] + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def reading(data: ConceptClass) -> str:
    rows, points = counted(data.rows, "concept"), counted(data.points, "point")
    return f"{printable(data.description)}, {rows} ({data.concepts:,} distinct) × {points}"


def title(question: str, dual: bool, parameters: Json) -> str:
    name = _TITLES[question].format(**parameters) + (" of the dual" if dual else "")
    if within := parameters.get("within"):
        name += f" within {counted(len(within), 'given point')}"
    if convention := parameters.get("convention"):
        name += f" ({convention}: {_CONVENTIONS[convention]})"
    return name


def stability(result: Result) -> str:
    """k-stable means that there is no half-graph of size k."""
    least = "the least such k" if result.value is not None else f"and not {result.lower}-stable"
    return f"{result.upper + 1}-stable in this convention, {least}"


def witness_phrase(question: str, size: int) -> str:
    return _WITNESSES[question].format(size)


def interval(lower: int, upper: int) -> str:
    return str(lower) if lower == upper else f"between {lower} and {upper}"
