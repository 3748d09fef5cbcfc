"""Your own relation: `verifier learn largeness FILE --majority examples/my_majority.py:half`."""


def two_thirds(part, whole):
    return 3 * len(part) > 2 * len(whole)


def half(part, whole):
    return 2 * len(part) >= len(whole)
