"""Graphs and designs over finite groups and fields."""

import re
from ast import literal_eval
from collections.abc import Sequence
from dataclasses import replace
from math import prod

import numpy as np

from verifier.families.boolean import parity
from verifier.families.building import NoMemberError, by_rule, family, require_size
from verifier.families.fields import Field, Group
from verifier.model.concept_class import ConceptClass, from_dense, from_ones
from verifier.model.names import name_of
from verifier.runtime.errors import InputError


@family("hadamard", "N")
def hadamard(order: int) -> ConceptClass:
    """Sylvester's Hadamard matrix of order N, a power of two, with 1 for +1."""
    if order.bit_count() != 1:
        raise NoMemberError(f"N must be a power of two, not {order}")
    return by_rule(order, order, lambda h, x: 1 - parity(h & x))


@family("paley", "Q")
def paley(q: int) -> ConceptClass:
    """The Paley graph on a prime power Q, or the tournament if Q is 3 modulo 4."""
    require_size(q, q)
    field = Field(q)
    if q % 2 == 0 and q > 2:
        raise NoMemberError(f"Q must be odd, as every element is a square when it is {q}")
    graph = _translates(field.additive, field.powers[::2], sign=1)
    return graph if field.degree == 1 else _named(graph, field.names())


@family("projective-plane", "Q")
def projective_plane(q: int) -> ConceptClass:
    """The lines of the projective plane of prime-power order Q."""
    require_size(q * q + q + 1, q * q + q + 1)
    field = Field(q)
    rays = [(1, a, b) for a in range(q) for b in range(q)] + [(0, 1, a) for a in range(q)]
    rays.append((0, 0, 1))
    times = field.products().astype(np.uint8)
    plus = field.additive.add(np.arange(q)[:, None], np.arange(q)).astype(np.uint8)
    first, second, third = (times[np.ix_(axis, axis)] for axis in np.transpose(rays))
    plane = from_dense(plus[plus[first, second], third] == 0)
    if field.degree == 1:
        return plane
    names = field.names()
    triples = [":".join(names[coordinate] for coordinate in ray) for ray in rays]
    lines, points = [f"[{each}]" for each in triples], [f"({each})" for each in triples]
    return replace(plane, concept_names=lines, point_names=points)


@family("cayley", "GROUP", "SUBSET")
def cayley(group: str, subset: str) -> ConceptClass:
    """The Cayley graph: g holds x iff x - g is in the subset, as in 8 1,-1 or 4x4 (0,1),(1,0)."""
    return _graph_on(group, subset, sign=1)


@family("sum-graph", "GROUP", "SUBSET")
def sum_graph(group: str, subset: str) -> ConceptClass:
    """The sum graph: g holds x iff x + g is in the subset."""
    return _graph_on(group, subset, sign=-1)


def _graph_on(orders: str, subset: str, sign: int) -> ConceptClass:
    group = _group(orders)
    names = [name_of(each if each[1:] else each[0]) for each in group.elements()]
    return _named(_translates(group, _subset(subset, group), sign), names)


def _translates(group: Group, subset: Sequence[int], sign: int) -> ConceptClass:
    """For each element g, the subset plus or minus g."""
    size = prod(group.orders)
    elements = np.arange(size, dtype=np.int32)
    members = group.add(np.array(subset, np.int32), elements[:, None], sign)
    return from_ones(np.repeat(elements, len(subset)), members.ravel(), (size, size))


def _named(graph: ConceptClass, names: list[str]) -> ConceptClass:
    return replace(graph, concept_names=names, point_names=names)


def _group(text: str) -> Group:
    orders = re.split("[x×,]", text.strip("()[],"))
    if not all(re.fullmatch(" ?[1-9][0-9]{0,17}", order) for order in orders):
        raise InputError(
            f"GROUP must be the orders of cyclic groups, as in 12 or 2x6, not {text!r}"
        )
    group = Group(tuple(map(int, orders)))
    require_size(prod(group.orders), prod(group.orders))
    return group


def _subset(text: str, group: Group) -> list[int]:
    rank = len(group.orders)
    try:
        given = literal_eval(text)
        elements = np.array([given] if isinstance(given, int) else list(given))
        if elements.size == 0:
            return []
        if elements.ndim == 1:  # elements of a cyclic group, or one element of a product
            elements = elements[:, None] if rank == 1 else elements[None, :]
        numbers = np.ravel_multi_index(tuple(elements.T), group.orders, mode="wrap")
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        example = ",".join(name_of((i,) * rank if rank > 1 else i) for i in (1, -1))
        raise InputError(f"SUBSET must list elements, as in {example}, not {text!r}") from None
    return sorted(set(np.ravel(numbers).tolist()))
