"""A group of permutations of the points, as a user names it."""

import re

from verifier.runtime.errors import InputError

Generators = tuple[tuple[int, ...], ...]  # each lists the image of every point

_CYCLES = r"(?:\s*\([0-9,\s]*\))+\s*"
_EXPECTED = "cyclic, dihedral, or generators such as '(0 1 2)(3 4 5),(0 3)'"


def parse_group(text: str | None, points: int) -> Generators:
    """Without the identity, so the trivial group has none."""
    if text is None:
        return ()
    shift = tuple((x + 1) % points for x in range(points))
    named = {"cyclic": [shift], "dihedral": [shift, tuple(-x % points for x in range(points))]}
    if text not in named and not re.fullmatch(rf"{_CYCLES}(?:,{_CYCLES})*", text):
        raise InputError(f"the group must be {_EXPECTED}, not {text[:60]!r}")
    found = named.get(text) or [_permutation(each, points) for each in re.findall(_CYCLES, text)]
    return tuple(dict.fromkeys(each for each in found if each != tuple(range(points))))


def _permutation(text: str, points: int) -> tuple[int, ...]:
    cycles = [re.findall("[0-9]+", cycle) for cycle in re.findall(r"\((.*?)\)", text, re.DOTALL)]
    listed = [word for cycle in cycles for word in cycle]
    if stray := [word for word in listed if word not in map(str, range(points))]:
        raise InputError(f"the group moves {stray[0][:20]}, but the points are 0 to {points - 1}")
    if len(set(listed)) < len(listed):
        raise InputError(f"the cycles of {text.strip()} share a point; a comma parts generators")
    image = {int(x): int(y) for c in cycles for x, y in zip(c, c[1:] + c[:1], strict=True)}
    return tuple(image.get(x, x) for x in range(points))
