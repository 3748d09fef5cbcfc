"""The page of a bundle, which a referee reads first."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from verifier.checking.reference.bundle import CLAIM_MARK
from verifier.checking.reference.moves import MoveRules
from verifier.checking.reference.rules import find_rules, rules_of
from verifier.runtime.plain import Json
from verifier.runtime.words import markdown_text
from verifier.version import VERSION

_HERE = Path(__file__).parent
_OF_STATEMENTS = (
    "In a statement about many classes, `points` and `concepts` count the columns and the distinct "
    "rows, `dual_` takes the dual, `lg` is log2 rounded down, `binom` is the binomial "
    "coefficient, and `->` means implies."
)
_OF_CONDITIONS = {
    "uniform": "that every concept holds k points",
    "maximum": "that there are as many distinct concepts as sets of at most `vc` points",
    "ample": "that there are as many distinct concepts as sets on which they show every pattern",
    "intersection_closed": "that the intersection of two concepts is one",
    "antichain": "that no concept lies inside another",
}
_OF_LEAN = """
`lean/Theorem.lean` has as much of this as Lean covers: both bounds for the Littlestone dimension,
unless its proof is clausal, and otherwise the lower bound. Run `lake build` in `lean/`. You then
trust Lean's kernel, `lean/Verified/Definitions.lean`, and that no other file of the project changes
what the theorem's words mean, as Lean's macros could. `verifier check FOLDER` settles the last
point: it says whether the project is a release's, and rejects a theorem that is not the claim.
"""


class Claim(NamedTuple):
    entry: Json  # as the list has it
    statement: str
    subject: str  # it names the questions, as a claim does
    source: str = ""


def page(claims: Sequence[Claim], has_lean: bool) -> str:
    lines = []
    for claim in claims:
        lines.append(CLAIM_MARK + claim.statement)
        lines += [f"  The class is {markdown_text(claim.source)}."] * bool(claim.source)
    terms = _terms({claim.subject for claim in claims})
    if any(str(claim.entry.get("matrix")).endswith(".json") for claim in claims):
        terms.append(" ".join(str(MoveRules.__doc__).split()))
    terms += [_OF_STATEMENTS] * any("claim" in claim.entry for claim in claims)
    text = (_HERE / "page.md").read_text(encoding="utf-8")
    return text.format(
        version=VERSION,
        claims="\n".join(lines),
        terms="\n".join(f"- {term}" for term in terms),
        lean=_OF_LEAN * has_lean,
    )


def _terms(subjects: Iterable[str]) -> list[str]:
    """A claim may put words around the name of a question, as in `dual_halfgraph_le`."""
    words = {w.removeprefix("dual_") for w in re.findall("[a-z_]+", " ".join(subjects))}
    words |= {"vc"} if "maximum" in words else set()
    stems = ((word, word.rpartition("_")[0], word.partition("_")[2]) for word in sorted(words))
    found = (next(filter(None, map(find_rules, each)), None) for each in stems)
    defined = [each for rules in found if rules for each in (*map(rules_of, rules.rests_on), rules)]
    conditions = [
        f"`{word}{'(k)' * (word == 'uniform')}` says {text}."
        for word, text in _OF_CONDITIONS.items()
        if word in words
    ]
    return [" ".join(str(each.__doc__).split()) for each in dict.fromkeys(defined)] + conditions
