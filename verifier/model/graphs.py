"""Whether a class is that of an undirected graph, so that row v and point v are one vertex."""

from collections.abc import Sequence

import numpy as np

from verifier.model.storage import Storage
from verifier.runtime.words import shortened

Names = Sequence[str] | None


def why_no_graph(
    ones: Storage, concept_names: Names, point_names: Names, sides: bool
) -> str | None:
    """With `sides`, the input says that no concept is also a point."""
    order = len(ones.starts) - 1
    if order != ones.points:
        return f"this matrix is not square: {order:,} × {ones.points:,}"
    if sides:
        return "here the rows and the columns are two different sides"
    rows, columns = list(concept_names or ()), list(point_names or ())
    if rows != columns and set(rows) == set(columns):
        return "the rows name its vertices in another order than the columns"
    tails, heads = ones.row_of_each_item().astype(np.int64), ones.items.astype(np.int64)
    one_way = np.setdiff1d(tails * order + heads, heads * order + tails, assume_unique=True)
    if len(one_way):
        tail, head = (
            shortened(columns[v] if columns else str(v)) for v in divmod(one_way[0], order)
        )
        return f"this matrix is not symmetric: {tail} is joined to {head}, but not back"
    return None
