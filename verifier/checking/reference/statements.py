"""Each claim of a bundle in words. The wording is part of the bundle's format."""

from fractions import Fraction
from typing import Any

from .rules import rules_of

# Each kind of class: its name, its points' name, and what else makes up its size.
_KINDS = {
    "matrix": ("class", "points", "concepts"),
    "graph": ("graph", "vertices", "edges"),
    "closed-graph": ("graph with closed neighbourhoods", "vertices", "edges"),
}


def quantity_name(question: str, dual: bool, parameters: dict[str, Any]) -> str | None:
    """As a claim writes it, with ε in lowest terms. None if a claim cannot name it."""
    if any(parameters[key] for key in parameters.keys() - {"convention", "epsilon"}):
        return None
    convention = parameters.get("convention", "lt")
    name = "dual_" * dual + question + ("" if convention == "lt" else f"_{convention}")
    return f"{name}({Fraction(parameters['epsilon'])})" if "epsilon" in parameters else name


def of_value(certificate: dict[str, Any], file: str) -> str:
    matrix = "{rows} x {points} matrix".format(**certificate["matrix"])
    whose = f"the dual of the {matrix}" if certificate["dual"] else f"the {matrix}"
    return rules_of(certificate["question"]).statement(certificate, f"{whose} in {file}")


def of_theorem(entry: dict[str, Any]) -> str:
    if entry["kind"] == "every-size":
        return f"`{entry['claim']}` is true for classes of every size."
    if entry["kind"] == "extremal":
        bounds = "{lower}" if entry["lower"] == entry["upper"] else "between {lower} and {upper}"
        value = ("at least {lower}" if entry["upper"] is None else bounds).format(**entry)
        among = "half-graphs ({convention}) have size at most {halfgraph}".format(**entry)
        return f"The largest Littlestone dimension of a class whose {among} is {value}."
    noun, points, others = _KINDS[entry["among"]]
    if entry["kind"] == "counterexample":
        return f"`{entry['claim']}` is false for the {noun} in {entry['matrix']}."
    if entry["most"] is not None:
        noun += f" with at most {entry['most']} {others}"
    if entry["kind"] == "smallest":
        smaller = f"is smaller than {entry['matrix']}, by {points} and then {others}"
        return f"`{entry['claim']}` is true for every {noun} that {smaller}."
    return f"`{entry['claim']}` is true for every {noun} on at most {entry['points']} {points}."
