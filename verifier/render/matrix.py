"""The view of a class itself, with no witness."""

from verifier.model.concept_class import ConceptClass
from verifier.model.labelled import flags_of
from verifier.render.views import View, grid_view
from verifier.runtime.words import counted

_MOST_ROWS = 128
_MOST_POINTS = 64


def matrix_view(data: ConceptClass) -> View:
    """Of a large class only a corner, and the caption says so."""
    rows, points = min(data.rows, _MOST_ROWS), min(data.points, _MOST_POINTS)
    size = f"{_part(rows, data.rows, 'concept')} × {_part(points, data.points, 'point')}"
    legend = "" if flags_of(data) else " (filled: 1)"
    return View(size + legend, grid_view(data, range(rows), range(points)))


def _part(shown: int, count: int, noun: str) -> str:
    return f"the first {shown} of " * (shown < count) + counted(count, noun)
