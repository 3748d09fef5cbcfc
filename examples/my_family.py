"""A family of your own: `verifier table 'examples/my_family.py:few_or_most 12 0..4'`."""

from itertools import combinations

import verifier


def few_or_most(n, k):
    small = [set(s) for size in range(k + 1) for s in combinations(range(n), size)]
    large = [set(range(n)) - s for s in small]
    return verifier.define(range(n), small + large, lambda members, x: x in members)
