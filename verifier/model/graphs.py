"""Whether a class is that of an undirected graph, so that row v and point v are one vertex."""

import numpy as np

from verifier.model.concept_class import ConceptClass, has_two_sides, point_name, storage_of
from verifier.runtime.errors import InputError
from verifier.runtime.words import shortened


def require_graph(data: ConceptClass, asker: str) -> None:
    needs = f"{asker} needs an undirected graph"
    if data.rows != data.points:
        raise InputError(f"{needs}, and this matrix is not square: {data.rows:,} × {data.points:,}")
    if has_two_sides(data):
        raise InputError(f"{needs}, and here the rows and the columns are two different sides")
    rows, columns = (list(names or ()) for names in (data.concept_names, data.point_names))
    if rows != columns and set(rows) == set(columns):
        raise InputError(
            f"{needs}, and the rows name its vertices in another order than the columns"
        )
    tails, heads = (
        storage_of(data).row_of_each_item().astype(np.int64),
        storage_of(data).items.astype(np.int64),
    )
    one_way = np.setdiff1d(tails * data.rows + heads, heads * data.rows + tails, assume_unique=True)
    if len(one_way):
        tail, head = (shortened(point_name(data, v)) for v in divmod(int(one_way[0]), data.rows))
        raise InputError(
            f"{needs}, and this matrix is not symmetric: {tail} is joined to {head}, but not back"
        )
