"""Tests, splittings and partitions of good sets, for the terminal."""

from collections.abc import Iterator

from verifier.api.good_sets import SetResult
from verifier.api.splitting import PartitionResult, SplitResult
from verifier.assurance import MEANINGS
from verifier.concept_class import ConceptClass
from verifier.render.text import name_list, result_lines, witness_lines
from verifier.words import ANSWERS, counted, printable

_LISTED_PARTS = 40


def set_result_lines(result: SetResult) -> Iterator[str]:
    epsilon, data = result.parameters["epsilon"], result._data
    if result.tested is None:
        yield from result_lines(result)
        if result.guarantee is not None:
            ground = len(result.parameters["within"] or range(result.points))
            yield (
                f"\nThe theorem guarantees ({epsilon})^{result.dual_ldim_at_most} · {ground}, so "
                f"{result.guarantee}, as the dual's Ldim is at most {result.dual_ldim_at_most}."
            )
        return
    size = len(result.tested)
    yield f"Is this set of {size} {epsilon}-{result.question}? {ANSWERS[result.answer]}"
    if result.answer:
        yield f"  {MEANINGS[result.assurance.lower]}"
    elif result.split_by is not None and "concept" in result.split_by:
        concept = result.split_by["concept"]
        name = printable(data._concept_name(concept))
        held = len(set(data._sets[concept]).intersection(result.tested))
        yield f"  concept {name} splits it into {held} and {size - held}"
    elif result.split_by is not None:
        yield "  the concepts disagree too much on the majority of this good set"
        yield from witness_lines("good", result.split_by, data)
    yield from (f"  note: {note}" for note in result.notes)


def split_lines(result: SplitResult, data: ConceptClass) -> Iterator[str]:
    bound, level = result.dual_ldim_at_most, result.assurance
    if result.points is None:
        yield f"The dual's Ldim is not at most {bound}. The splits form a tree of it ({level}):"
        yield from witness_lines("ldim", result.tree or {}, data.dual())
        return
    promise = "" if bound is None else f"; the bound {bound} guarantees {result.guarantee}"
    yield f"A {result.epsilon}-good set of size {len(result.points)} ({result.assurance}){promise}"
    yield from witness_lines("good", {"points": result.points}, data)


def partition_lines(result: PartitionResult, data: ConceptClass) -> Iterator[str]:
    parts = counted(len(result.parts), "part")
    yield f"{parts}, each {result.assurance} to be {result.epsilon}-good"
    for part in result.parts[:_LISTED_PARTS]:
        yield f"{len(part):>7}: {name_list(part, data._point_name)}"
    if len(result.parts) > _LISTED_PARTS:
        yield f"and {len(result.parts) - _LISTED_PARTS:,} more (--json has them all)"
    if result.stopped:
        yield "The work was cut short, and the points left over are parts by themselves."
