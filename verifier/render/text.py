"""Results for the terminal."""

from collections.abc import Callable, Iterator, Sequence

from verifier.api.checking import CheckResult
from verifier.assurance import MEANINGS
from verifier.concept_class import ConceptClass
from verifier.render.phrases import stability, title, witness_phrase
from verifier.result import Json, Result
from verifier.words import ANSWERS, interval, printable

_TREE_LEVELS = 4
_LISTED_NAMES = 60


def result_lines(result: Result) -> Iterator[str]:
    yield from summary_lines(result)
    yield ""
    yield from witness_lines(result.question, result.witness, result._data)


def one_line(result: Result) -> str:
    name = title(result.question, result.dual, result.parameters)
    answer = "" if "answer" not in result.to_json() else f"; answer: {ANSWERS[result.answer]}"
    assurance = f"lower {result.assurance.lower}, upper {result.assurance.upper}"
    return f"{result.read_as}; {name}: {interval(result.lower, result.upper)} ({assurance}){answer}"


def summary_lines(result: Result) -> Iterator[str]:
    name = title(result.question, result.dual, result.parameters)
    if result.at_least is not None:
        yield f"At least {result.at_least}? {ANSWERS[result.answer]}"
    yield f"{name}: {interval(result.lower, result.upper)}"
    width = len(str(result.upper))
    witness = witness_phrase(result.question, result.lower)
    yield f"  at least {result.lower:>{width}}  {result.assurance.lower}: {witness}"
    yield f"  at most  {result.upper:>{width}}  {result.assurance.upper}: {result.upper_reason}"
    if result.question == "halfgraph":
        yield f"  {stability(result)}"
    solver = f" ({result.solver})" if result.solver else ""
    yield f"  engine: {result.engine}{solver}, {result.seconds:.3f} s"
    yield from (f"  note: {note}" for note in result.notes)


def witness_lines(question: str, witness: Json, data: ConceptClass) -> Iterator[str]:
    if question == "ldim":
        yield from _tree_lines(witness, data, "", "", _TREE_LEVELS)
        return
    for key, name_of in (("points", data._point_name), ("concepts", data._concept_name)):
        if key in witness:
            yield f"{key + ':':9} {name_list(witness[key], name_of)}"


def name_list(members: Sequence[int], name_of: Callable[[int], str]) -> str:
    shown = ", ".join(printable(name_of(member)) for member in members[:_LISTED_NAMES]) or "none"
    hidden = len(members) - _LISTED_NAMES
    return f"{shown}, and {hidden:,} more (--json has them all)" if hidden > 0 else shown


def table_lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def _tree_lines(
    tree: Json, data: ConceptClass, lead: str, indent: str, levels: int
) -> Iterator[str]:
    if "concept" in tree:
        yield f"{lead}concept {printable(data._concept_name(tree['concept']))}"
        return
    point = f"{lead}point {printable(data._point_name(tree['point']))}"
    below = depth_of(tree) - 1
    if levels == 2 and below > 1:
        yield f"{point}, then {below} more levels (--json has them all)"
        return
    yield point
    yield from _tree_lines(tree["0"], data, f"{indent}├─0─ ", f"{indent}│    ", levels - 1)
    yield from _tree_lines(tree["1"], data, f"{indent}└─1─ ", f"{indent}     ", levels - 1)


def depth_of(tree: Json) -> int:
    return 0 if "concept" in tree else 1 + depth_of(tree["0"])


def check_lines(verdict: CheckResult) -> Iterator[str]:
    if verdict.question is None or verdict.assurance is None:
        yield f"REJECTED: {verdict.reason}"
        return
    name = title(verdict.question, bool(verdict.dual), verdict.parameters)
    yield f"ACCEPTED. {name}: {interval(verdict.lower or 0, verdict.upper or 0)}"
    yield f"  at least {verdict.lower}  {MEANINGS[verdict.assurance.lower]}"
    yield f"  at most  {verdict.upper}  {MEANINGS[verdict.assurance.upper]}"
