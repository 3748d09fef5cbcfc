"""Groups of vertices with similar neighbourhoods, which need not be good."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from verifier.engines import tuning
from verifier.questions.good.majorities import Points, gather
from verifier.questions.regularity.graph import Graph


def clusters(graph: Graph, tick: Callable[[], None]) -> list[Points]:
    """Cut groups in two until each is good with room to spare, or is divided only by noise."""
    found: list[Points] = []
    waiting = [np.arange(graph.order)]
    while waiting and len(found) + len(waiting) < tuning.Regularity.MOST_CLUSTERS:
        tick()
        group = waiting.pop(0)
        side = (
            graph.evenest_cut(group, graph.epsilon / 2)
            if len(group) >= tuning.Regularity.LEAST_TO_CUT
            else None
        )
        if side is None or (side := _regrouped(graph, group, side)) is None:
            found.append(group)
        else:
            waiting += [group[side], group[~side]]
    return found + waiting


def _regrouped(graph: Graph, group: Points, side: NDArray[np.bool_]) -> NDArray[np.bool_] | None:
    """Put each row with the nearer of the sides' mean rows. None if the sides hardly differ."""
    ones = gather(graph.data, group)
    owners = np.repeat(np.arange(len(group)), graph.degrees[group])
    for _ in range(tuning.Regularity.REGROUPINGS):
        sizes = int(side.sum()), int((~side).sum())
        near = np.bincount(ones, side[owners], graph.order) / sizes[0]
        far = np.bincount(ones, ~side[owners], graph.order) / sizes[1]
        leaning = np.bincount(owners, (near - far)[ones], len(group))
        moved = 2 * leaning > (near**2 - far**2).sum()
        if moved.all() or not moved.any() or (moved == side).all():
            break
        side = moved
    variance = (sizes[0] * near * (1 - near) + sizes[1] * far * (1 - far)).sum() / len(group)
    by_chance = variance * (1 / sizes[0] + 1 / sizes[1])
    return (
        side if ((near - far) ** 2).sum() > tuning.Regularity.LEAST_CONTRAST * by_chance else None
    )
