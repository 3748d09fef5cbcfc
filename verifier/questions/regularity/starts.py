"""Partitions that are regular as they are built, and others for the local search to repair."""

import heapq
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from verifier.engines import tuning
from verifier.questions.good import heuristics
from verifier.questions.good.majorities import Points
from verifier.questions.regularity.graph import Graph, Labels, equal_sizes, labels_of

Tick = Callable[[], None]


def of_twins(graph: Graph, equitable: bool) -> list[Points]:
    """The fewest parts that each lie in one group of twins."""
    twins = graph.twins
    if not equitable:
        return twins
    sizes = np.array(list(map(len, twins)))
    size = next(s for s in range(sizes.min(), 0, -1) if (-(-sizes // (s + 1)) * s <= sizes).all())
    return [part for group in twins for part in np.array_split(group, -(-len(group) // (size + 1)))]


def _split_until_good(graph: Graph, parts: list[Points], tick: Tick) -> list[Points]:
    good, waiting = [], list(parts)
    while waiting:
        tick()
        part = waiting.pop()
        if (side := graph.evenest_cut(part, graph.epsilon)) is None:
            good.append(part)
        else:
            waiting += [part[side], part[~side]]
    return good


def peeled(graph: Graph, tick: Tick) -> list[Points]:
    """Some large good sets, each from what the others left, and then the rest."""
    rest = np.arange(graph.order)
    parts: list[Points] = []
    steps = iter(range(tuning.Regularity.PEELING_WORK // (graph.order + int(graph.degrees.sum()))))

    def step() -> None:
        tick()
        next(steps)

    with suppress(StopIteration):
        while len(rest) and len(parts) < tuning.Regularity.PEELED_PARTS:
            parts.append(heuristics.peel(graph.majorities, rest, step))
            rest = np.setdiff1d(rest, parts[-1], assume_unique=True)
    return [*parts, rest] if len(rest) else parts


def refined(graph: Graph, parts: list[Points], tick: Tick) -> list[Points]:
    """Cut parts until the partition is regular. At worst it ends with the groups of twins."""
    while True:
        parts = _split_until_good(graph, parts, tick)
        labels, finer = labels_of(parts), list(parts)
        sizes = np.array(list(map(len, parts)))
        budgets = np.array([graph.budget(len(part)) for part in parts])
        for part in parts:
            tick()
            joined = graph.joined_to_most(part)
            others, counts = np.unique(labels[joined], return_counts=True)
            for other in others[np.minimum(counts, sizes[others] - counts) > budgets[others]]:
                if finer[other] is parts[other]:  # one cut may mend several pairs
                    inside = np.isin(parts[other], joined)
                    finer[other] = parts[other][inside]
                    finer.append(parts[other][~inside])
        if len(finer) == len(parts):
            return parts
        parts = finer


def around_cores(clusters: list[Points], count: int, rng: np.random.Generator) -> Labels:
    """An equitable partition. Each part has a core from one cluster, and the rest is dealt out."""
    pieces = [0] * len(clusters)
    # The next core always comes from the cluster that can then give the largest.
    offers = [(-float(len(cluster)), number) for number, cluster in enumerate(clusters)]
    heapq.heapify(offers)
    for _ in range(count):
        number = offers[0][1]
        pieces[number] += 1
        heapq.heapreplace(offers, (-len(clusters[number]) / (pieces[number] + 1), number))
    cores = [
        core
        for cluster, many in zip(clusters, pieces, strict=True)
        if many
        for core in np.array_split(rng.permutation(cluster), many)
    ]
    sizes = equal_sizes(sum(map(len, clusters)), count)
    labels = np.full(sum(sizes), -1)
    for number, core in enumerate(sorted(cores, key=len, reverse=True)):
        labels[core[: sizes[number]]] = number
    room = sizes - np.bincount(labels[labels >= 0], minlength=count)
    labels[labels < 0] = rng.permutation(np.repeat(np.arange(count), room))
    return labels


def with_hubs_alone(graph: Graph, count: int, rng: np.random.Generator) -> Labels:
    """The vertices of highest degree are parts by themselves, and a few parts share the rest."""
    shared = int(rng.integers(min(count, tuning.Regularity.MOST_SHARED_PARTS))) + 1
    labels = rng.integers(shared, size=graph.order)
    labels[np.argsort(-graph.degrees, kind="stable")[: count - shared]] = np.arange(shared, count)
    return labels


def without_some(parts: list[Points], count: int, rng: np.random.Generator) -> Labels:
    """Keep so many parts, mostly the large ones, and deal out the others in proportion to size."""
    sizes = np.array(list(map(len, parts)))
    kept = np.argsort(-sizes * rng.exponential(size=len(parts)))[:count]
    labels: Labels = rng.choice(count, sizes.sum(), p=sizes[kept] / sizes[kept].sum())
    for number, part in enumerate(kept):
        labels[parts[part]] = number
    return labels
