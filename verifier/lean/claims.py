"""The claims of a bundle as statements for Lean."""

import re

from verifier.checking.reference.folder import Folder
from verifier.lean import refutations, statements, supports
from verifier.lean.certificates import read_stated
from verifier.lean.statements import Phrase, Request
from verifier.runtime.plain import Json

_HALFGRAPHS = {"lt": "halfgraph", "le": "halfgraph_le", "chain": "halfgraph_chain"}
_LIMITED = {"vc": statements.VC} | {
    name: statements.halfgraph(convention) for convention, name in _HALFGRAPHS.items()
}
_LIMIT = re.compile(r" ?([a-z_]+) ?(<=|≤|<) ?([0-9]{1,9}) ?")


def requests_for(folder: Folder, claim: Json) -> list[Request] | None:
    """Statements that together say the claim, or None if Lean does not cover all of it.

    The other checkers must have accepted the claim, so that it is well formed.
    """
    if claim["kind"] == "value":
        table = folder.table(claim["matrix"], any_cells=True)
        stated = read_stated(table, folder.json(claim["certificate"]))
        request = None if stated.missing else stated.request()
        return None if request is None else [request]
    if claim["kind"] == "every-size":
        return _every_size(folder, claim)
    if claim["kind"] == "extremal":
        return _extremal(folder, claim)
    return None


def read_limits(text: str) -> tuple[list[tuple[str, int]], int] | None:
    """The limits and the bound on Ldim, if the claim has the form `A <= a and .. -> ldim <= d`.

    This does without the parser of claims, which would otherwise have to be trusted.
    """
    premise, *conclusion = re.split("->|=>|→", text)
    limits = []
    for part in [*premise.split(" and "), *conclusion]:
        if (found := _LIMIT.fullmatch(part)) is None:
            return None
        limits.append((found[1], int(found[3]) - (found[2] == "<")))
    *given, (last, ldim) = limits
    is_known = len(conclusion) == 1 and last == "ldim" and all(n in _LIMITED for n, _ in given)
    return (given, ldim) if is_known and all(most >= 0 for _, most in limits) else None


def _every_size(folder: Folder, claim: Json) -> list[Request] | None:
    if (read := read_limits(claim["claim"])) is None:
        return None
    limits, ldim = read
    statement = statements.every_size([(_LIMITED[name], most) for name, most in limits], ldim)
    backing = refutations.of_claim(folder, claim["cases"], limits, ldim)
    return None if backing is None else [Request(statement, backing)]


def _extremal(folder: Folder, claim: Json) -> list[Request] | None:
    """Some class keeps the limit and reaches the lower bound, and none passes the upper one."""
    limit = statements.halfgraph(claim["convention"]), claim["halfgraph"]
    if (example := _example(folder, claim, limit)) is None:
        return None
    if claim["upper"] is None:
        return [example]
    backing = refutations.of_base(folder, claim["base"], _HALFGRAPHS[claim["base"]["convention"]])
    statement = statements.every_size([limit], claim["upper"])
    return None if backing is None else [example, Request(statement, backing)]


def _example(folder: Folder, claim: Json, limit: tuple[Phrase, int]) -> Request | None:
    table = folder.table(claim["matrix"])
    certified = [read_stated(table, folder.json(name)) for name in claim["certificates"]]
    # Of several for one quantity, the other checkers go by the last.
    about = {each.quantity.text: each for each in certified if each.quantity and not each.dual}
    tree, halfgraphs = about.get(statements.LDIM.text), about.get(limit[0].text)
    if tree is None or halfgraphs is None:
        return None
    bounds = [statements.at_least(statements.LDIM, claim["lower"]), statements.at_most(*limit)]
    refuted = supports.of_halfgraphs(claim["convention"], limit[1], halfgraphs.upper_evidence)
    backing = supports.backing([tree.witness_support(), refuted])
    return Request(statements.about(table, False, bounds), backing)
