"""Phrases that every rendering shares."""

from verifier.result import Json, Result
from verifier.words import counted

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
