"""Permutations of points. Any products of checked symmetries will do, so nothing here needs the
whole group."""

import random

Move = dict[int, int]
_PRODUCTS, _FACTORS = 6, 4


def by_orbit(points: list[int], moves: list[Move]) -> list[list[int]]:
    """The points, divided by orbit, with the largest part last."""
    first_of: dict[int, int] = {}
    parts: dict[int, list[int]] = {}
    for point in points:
        if point not in first_of:
            first_of |= dict.fromkeys(_ways_home(point, moves), point)
        parts.setdefault(first_of[point], []).append(point)
    return sorted(parts.values(), key=len)


def fixing(point: int, moves: list[Move]) -> list[Move]:
    """Some products of the moves that fix the point."""
    ways = _ways_home(point, moves)
    if len(ways) == 1:
        return moves
    undone = [{y: x for x, y in move.items()} for move in moves]
    rng, mixed, running = random.Random(point), list(moves), moves[0]
    found: list[Move] = []
    for _ in range(_PRODUCTS):
        for _ in range(_FACTORS):
            one, other = rng.randrange(len(mixed)), rng.randrange(len(mixed))
            if one != other:
                mixed[one] = _then(mixed[one], mixed[other])
            running = _then(running, mixed[one])
        product = running
        while product[point] != point:
            product = _then(product, undone[ways[product[point]]])
        if product not in found and any(x != y for x, y in product.items()):
            found.append(product)
    return found


def _then(first: Move, second: Move) -> Move:
    return {x: second[y] for x, y in first.items()}


def _ways_home(point: int, moves: list[Move]) -> dict[int, int]:
    """Each point of the orbit, with the number of the move that first led to it."""
    ways, orbit = {point: -1}, [point]
    for at in orbit:
        for number, move in enumerate(moves):
            if move[at] not in ways:
                ways[move[at]] = number
                orbit.append(move[at])
    return ways
