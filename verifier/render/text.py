"""Tables, witnesses and results as lines of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from verifier.model.concept_class import ConceptClass, concept_name, point_name
from verifier.render.views import edge_labels, leaf_name
from verifier.runtime.plain import Json, depth_of, public_fields
from verifier.runtime.words import counted, printable

_TREE_LEVELS = 4
_LISTED_NAMES = 60


class Shown:
    """A result that prints as on the command line, and shows in a notebook."""

    def to_json(self) -> Json:
        """The object that `--json` prints."""
        return public_fields(self)

    def _lines(self) -> Iterable[str]:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        from verifier.render.html import preformatted

        return preformatted(self._lines())


def read_as(data: "ConceptClass") -> str:
    rows, points = counted(data.rows, "concept"), counted(data.points, "point")
    return f"{printable(data.description)}, {rows} ({data.concepts:,} distinct) × {points}"


def tree_lines(tree: Json, data: ConceptClass) -> Iterator[str]:
    return _subtree_lines(tree, data, "", "", _TREE_LEVELS)


def list_lines(witness: Json, data: ConceptClass) -> Iterator[str]:
    for key, name_of in (
        ("points", partial(point_name, data)),
        ("concepts", partial(concept_name, data)),
    ):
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


def _subtree_lines(
    tree: Json, data: ConceptClass, lead: str, indent: str, levels: int
) -> Iterator[str]:
    if "concept" in tree:
        yield f"{lead}concept {leaf_name(tree, data, printable)}"
        return
    point = f"{lead}point {printable(point_name(data, tree['point']))}"
    below = depth_of(tree) - 1
    if levels == 2 and below > 1:
        yield f"{point}, then {below} more levels (--json has them all)"
        return
    yield point
    labels = edge_labels(tree["labels"], data) if "labels" in tree else "01"
    for side, label, fork, rail in zip("01", map(printable, labels), "├└", "│ ", strict=True):
        lead, under = f"{indent}{fork}─{label}─ ", indent + rail.ljust(len(label) + 4)
        yield from _subtree_lines(tree[side], data, lead, under, levels - 1)
