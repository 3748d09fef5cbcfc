"""The definitions, transcribed with no cleverness, and seeded classes to try them on."""

import itertools
import random
from fractions import Fraction
from functools import cache

import numpy as np
from pysat.formula import IDPool
from pysat.solvers import Solver


def transpose(matrix):
    return [list(column) for column in zip(*matrix, strict=True)]


def from_strings(*rows):
    return [[int(cell) for cell in row] for row in rows]


def game(matrix, errors, best, combine):
    """A state has the errors that each concept has left. With no concept, the value is -1."""
    concepts = distinct(matrix)

    @cache
    def value(state):
        if max(state) < 0:
            return -1
        worths = []
        for x in range(len(matrix[0])):
            a, b = (
                tuple(max(-1, e - (h[x] != y)) for h, e in zip(concepts, state, strict=True))
                for y in (0, 1)
            )
            if state not in (a, b):
                worths.append(combine(value(a), value(b)))
            elif errors:
                worths.append(1 + value(b if a == state else a))
        return best(worths, default=0)

    return value((errors,) * len(concepts))


def randomized(matrix, errors=0):
    return Fraction(game(matrix, errors, max, lambda a, b: max(a, b, Fraction(1 + a + b, 2))))


def self_directed(matrix):
    return game(matrix, 0, min, lambda a, b: min(max(a, b + 1), max(a + 1, b)))


def membership(matrix):
    return game(matrix, 0, min, lambda a, b: 1 + max(a, b))


def ldim(matrix, errors=0):
    if errors:
        return game(matrix, errors, max, lambda a, b: 1 + min(a, b))

    @cache
    def shatters(concepts, depth):
        if depth == 0 or not concepts:
            return bool(concepts)
        return any(
            all(shatters(frozenset(h for h in concepts if h[x] == y), depth - 1) for y in (0, 1))
            for x in range(len(matrix[0]))
        )

    depth = 0
    while shatters(frozenset(map(tuple, matrix)), depth + 1):
        depth += 1
    return depth


def vc(matrix):
    return max(
        size
        for size in range(len(matrix).bit_length())
        for points in itertools.combinations(range(len(matrix[0])), size)
        if len({tuple(h[x] for x in points) for h in matrix}) == 2**size
    )


def halfgraph(matrix, convention="lt"):
    """Grows lists of points: a half-graph without its last point and concept is one too."""
    lists, size = [()], -1
    while lists:
        size += 1
        # How many of the points x_1..x_k each concept h_j holds, for k = size + 1.
        counts = {"lt": range(size + 1), "le": range(1, size + 2), "chain": range(size + 2)}[
            convention
        ]
        steps = {(1,) * n + (0,) * (size + 1 - n) for n in counts}
        longer = [
            (*points, x) for points in lists for x in range(len(matrix[0])) if x not in points
        ]
        lists = [
            points for points in longer if steps <= {tuple(h[x] for x in points) for h in matrix}
        ]
    return size


def sequences(matrix, first, distinct=False, so_far=()):
    """Concepts and points in turn, from side `first`, each concept with the points before it."""
    yield so_far
    is_point, others = (first + len(so_far)) % 2, so_far[::-2]
    for line in range(len(matrix[0]) if is_point else len(matrix)):
        fits = all(not matrix[i][line] if is_point else matrix[line][i] for i in others)
        if fits and not (distinct and line in so_far):
            yield from sequences(matrix, first, distinct, (*so_far, line))


def distinct_halfgraph(matrix, convention):
    longest = max(map(len, sequences(matrix, int(convention == "le"), True)))
    return (longest - (convention == "chain")) // 2


def subsets(members):
    members = list(members)
    return [s for size in range(1, len(members) + 1) for s in itertools.combinations(members, size)]


def nearly_unanimous(votes, epsilon):
    return min(sum(votes), len(votes) - sum(votes)) < Fraction(epsilon) * len(votes)


def is_good(matrix, points, epsilon):
    return all(nearly_unanimous([h[x] for x in points], epsilon) for h in matrix)


def good_sizes(matrix, epsilon, marked=(), quota=0):
    """Of all good sets with `quota` or more marked points, by trying every set at once."""
    matrix, (p, q) = np.array(matrix), Fraction(epsilon).as_integer_ratio()
    sets = np.arange(2 ** matrix.shape[1])[:, None] >> np.arange(matrix.shape[1]) & 1
    sizes, held = sets.sum(axis=1), matrix @ sets.T
    are_good = (q * np.minimum(held, sizes - held) < p * sizes).all(axis=0)
    return set(sizes[are_good & (sets[:, list(marked)].sum(axis=1) >= quota)].tolist())


def good(matrix, epsilon, within=None):
    return max(
        len(s) for s in subsets(within or range(len(matrix[0]))) if is_good(matrix, s, epsilon)
    )


def opinions(matrix, epsilon):
    """For each good set, the majority value of each concept."""
    sets = [s for s in subsets(range(len(matrix[0]))) if is_good(matrix, s, epsilon)]
    return {tuple(int(2 * sum(h[x] for x in s) > len(s)) for h in matrix) for s in sets}


def excellent(matrix, epsilon):
    return good(list(opinions(matrix, epsilon)), epsilon)


def is_regular(matrix, parts, epsilon, equitable):
    if equitable and max(map(len, parts)) - min(map(len, parts)) > 1:
        return False
    return all(is_good(matrix, b, epsilon) for b in parts) and all(
        nearly_unanimous([2 * sum(matrix[v][x] for x in b) > len(b) for v in a], epsilon)
        for a, b in itertools.product(parts, parts)
    )


def partitions(count):
    if count == 0:
        yield []
        return
    for parts in partitions(count - 1):
        yield [*parts, [count - 1]]
        for chosen in parts:
            yield [[*part, count - 1] if part is chosen else part for part in parts]


def distinct(matrix):
    return list(dict.fromkeys(map(tuple, matrix)))


def samples(matrix, size):
    return list(itertools.combinations(range(len(matrix[0])), size))


def agree(g, h, points):
    return all(g[x] == h[x] for x in points)


def points_to_teach(h, concepts):
    return next(
        size
        for size in itertools.count()
        for sample in samples(concepts, size)
        if not any(g != h and agree(g, h, sample) for g in concepts)
    )


def teaching(matrix):
    return max(points_to_teach(h, distinct(matrix)) for h in distinct(matrix))


def rtd(matrix):
    left, most = distinct(matrix), 0
    while left:
        size, easiest = min((points_to_teach(h, left), h) for h in left)
        left.remove(easiest)
        most = max(most, size)
    return most


def nctd(matrix, positive=False):
    def extends(options):
        """Each concept has its samples that clash with none given so far."""
        if not options:
            return True
        h = min(options, key=lambda each: len(options[each]))
        return any(
            extends(
                {
                    g: [s for s in own if not (agree(g, h, sample) and agree(g, h, s))]
                    for g, own in options.items()
                    if g != h
                }
            )
            for sample in options[h]
        )

    def allowed(h, k):
        own = [x for x, bit in enumerate(h) if bit or not positive]
        return list(itertools.combinations(own, min(k, len(own))))

    concepts = distinct(matrix)
    return next(k for k in itertools.count() if extends({h: allowed(h, k) for h in concepts}))


def hollow_star(matrix):
    def is_hollow(points):
        shown = {tuple(h[x] for x in points) for h in matrix}
        return any(
            all((*p[:i], 1 - y, *p[i + 1 :]) in shown for i, y in enumerate(p))
            for p in set(itertools.product((0, 1), repeat=len(points))) - shown
        )

    return max(map(len, filter(is_hollow, subsets(range(len(matrix[0]))))), default=0)


def compression(matrix, unlabelled=False):
    """Backtracking gives out on five points, so a solver gets the definition as it stands."""
    points = range(len(matrix[0]))
    shown = {tuple((x, h[x]) for x in s) for h in matrix for s in subsets(points)}

    def has_scheme(size):
        pool = IDPool()
        with Solver(name="glucose4") as solver:
            for sample in shown:
                seen = [x for x, _ in sample] if unlabelled else sample
                keys = [key for n in range(size + 1) for key in itertools.combinations(seen, n)]
                solver.add_clause([pool.id(("serves", key, sample)) for key in keys])
                for key, (x, y) in itertools.product(keys, sample):
                    label = pool.id(("label", key, x)) * (2 * y - 1)
                    solver.add_clause([-pool.id(("serves", key, sample)), label])
            return solver.solve()

    # An unlabelled scheme has too few keys below the VC dimension, which a solver is slow to see.
    return next(filter(has_scheme, itertools.count(vc(matrix) if unlabelled else 0)))


def star(matrix):
    def is_star(h, points):
        flips = {tuple(x for x in points if g[x] != h[x]) for g in matrix}
        return all((x,) in flips for x in points)

    sizes = range(len(matrix[0]) + 1)
    return max(n for n in sizes for s in samples(matrix, n) for h in matrix if is_star(h, s))


def eluder(matrix):
    @cache
    def longest(h, earlier):
        later = {x for g in matrix if agree(g, h, earlier) for x in range(len(h)) if g[x] != h[x]}
        return max((1 + longest(h, earlier | {x}) for x in later), default=0)

    return max(longest(h, frozenset()) for h in distinct(matrix))


def moves(matrix, x, margin):
    """Each move at a point, as its two sets of rows. None is undefined."""
    cells = {h: row[x] for h, row in enumerate(matrix) if row[x] is not None}
    if margin is None:
        return [
            tuple(frozenset(h for h in cells if cells[h] == label) for label in pair)
            for pair in itertools.combinations(set(cells.values()), 2)
        ]
    return [
        (
            frozenset(h for h in cells if cells[h] <= t - margin),
            frozenset(h for h in cells if cells[h] >= t + margin),
        )
        for t in {value + margin for value in cells.values()}
    ]


def ldim_of_moves(matrix, margin=None):
    every = [move for x in range(len(matrix[0])) for move in moves(matrix, x, margin)]

    @cache
    def depth(left):
        sides = [(left & a, left & b) for a, b in every]
        return max((1 + min(depth(a), depth(b)) for a, b in sides if a and b), default=0)

    return depth(frozenset(range(len(matrix))))


def vc_of_moves(matrix, margin=None):
    def is_shattered(points):
        return any(
            all(frozenset.intersection(*sides) for sides in itertools.product(*chosen))
            for chosen in itertools.product(*(moves(matrix, x, margin) for x in points))
        )

    few = (s for s in subsets(range(len(matrix[0]))) if 2 ** len(s) <= len(matrix))
    return max(map(len, filter(is_shattered, few)), default=0)


def uniform(matrix, size):
    return all(sum(h) == size for h in matrix)


def shattered_sets(matrix):
    sets = [(), *subsets(range(len(matrix[0])))]
    return [s for s in sets if len({tuple(h[x] for x in s) for h in matrix}) == 2 ** len(s)]


def maximum(matrix):
    return len(distinct(matrix)) == sum(len(samples(matrix, k)) for k in range(vc(matrix) + 1))


def ample(matrix):
    return len(distinct(matrix)) == len(shattered_sets(matrix))


def intersection_closed(matrix):
    return all(tuple(map(min, g, h)) in distinct(matrix) for g in matrix for h in matrix)


def antichain(matrix):
    return all(tuple(map(min, g, h)) != g for g, h in itertools.permutations(distinct(matrix), 2))


def random_class(seed, max_rows=12, max_points=6):
    """Of any density, and often with repeated rows, repeated columns or a constant column."""
    rng = random.Random(seed)
    density = rng.choice([0.15, 0.3, 0.5, 0.5, 0.8])
    rows, points = (max(rng.randint(1, n), rng.randint(1, n)) for n in (max_rows, max_points))
    matrix = [[int(rng.random() < density) for _ in range(points)] for _ in range(rows)]
    if rng.random() < 0.3:
        matrix[rng.randrange(rows)] = list(rng.choice(matrix))
    columns = transpose(matrix)
    if rng.random() < 0.3:
        columns[rng.randrange(points)] = rng.choice(columns)
    if rng.random() < 0.3:
        columns[rng.randrange(points)] = [rng.randint(0, 1)] * rows
    return transpose(columns)


def random_graph(seed, order):
    """Often with twins, and sometimes with loops."""
    rng = random.Random(seed)
    density, loops = rng.choice([0.15, 0.5, 0.5, 0.85]), rng.choice([0, 0, 1, None])
    kinds = [rng.randrange(rng.choice([3, 100])) for _ in range(order)]
    joined = cache(lambda *pair: int(rng.random() < density))
    matrix = [[joined(*sorted((a, b))) for b in kinds] for a in kinds]
    for v in range(order if loops is not None else 0):
        matrix[v][v] = loops
    return matrix


def shuffled(matrix, seed=0):
    rng = np.random.default_rng(seed)
    return rng.permutation(rng.permutation(np.array(matrix, dtype=int)), axis=1)


def symmetric_class(seed, points, most_rows):
    """Random rows and their images under a few signed permutations, with a repeated column."""
    rng = random.Random(seed)
    moves = []
    for _ in range(rng.randint(1, 3)):
        order, moved = list(range(points)), rng.sample(range(points), rng.randint(2, points))
        for point, image in zip(moved, moved[1:] + moved[:1], strict=True):
            order[point] = image
        moves.append([(x, seed % 3 == 0 and rng.random() < 0.2) for x in order])
    rows = {(0,) * points} if seed % 3 else set()
    for _ in range(rng.randint(1, 12)):
        density = rng.choice([0.15, 0.3, 0.5])
        orbit = [tuple(int(rng.random() < density) for _ in range(points))]
        seen = set(orbit)
        for row in orbit:
            images = {tuple(row[x] ^ flip for x, flip in move) for move in moves} - seen
            seen |= images
            orbit += sorted(images) if len(seen) <= most_rows else []
        if not rows or len(rows | seen) <= most_rows:
            rows |= seen
    return shuffled([[*row, row[0] ^ seed % 2] for row in sorted(rows)], seed).tolist()


def clustered_class(seed, rows, points):
    """Noisy copies of a few rows: far from the counting bounds, with nearly equal columns."""
    rng = random.Random(seed)
    density, noise = rng.choice([0.1, 0.5]), rng.choice([0.5, 1, 2]) / points
    centres = [[rng.random() < density for _ in range(points)] for _ in range(rng.randint(1, 6))]
    return [[int(x ^ (rng.random() < noise)) for x in rng.choice(centres)] for _ in range(rows)]


EDGE_CASES = [
    [[0]],
    [[1]],
    [[0], [1]],
    [[0, 1, 1, 0]],
    [[1], [0], [1], [0]],
    [[0, 0], [0, 0]],
    [[1, 1], [1, 1]],
    [[1, 0, 0, 1], [1, 0, 1, 0], [1, 0, 1, 0]],
]
