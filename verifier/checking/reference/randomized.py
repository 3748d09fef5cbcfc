"""Randomized Littlestone dimension: a tree from below, a value for each space from above."""

from .ldim import LdimGame


class RandomizedRules(LdimGame):
    """The *randomized Littlestone dimension* (`randomized`) is half the greatest expected depth of
    a binary tree with a point at each node, in which every path of answers agrees with some
    concept, when fair coins give the answers. With k *errors*, the concept may contradict k."""

    title = "randomized Littlestone dimension"
    is_whole = False

    def combine(self, a: int, b: int, one: int) -> int:
        return -(-(one + a + b) // 2)

    def limit(self, space: int, one: int) -> int:
        """It is at most Ldim. With n = 2^d + r concepts and no errors it is at most half of
        g(n) = d + r / 2^d, as g is concave and g(2n) = 1 + g(n)."""
        if self.board.most_errors(space) != 0:
            return super().limit(space, one)
        count = space.bit_count()
        depth = count.bit_length() - 1
        return -(-one * (count + (depth - 1) * (1 << depth)) // (2 << depth))


RULES = RandomizedRules
