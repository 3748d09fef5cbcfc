"""Checking the numbers that users pass."""

import re
from fractions import Fraction

from verifier.runtime.errors import InputError

Epsilon = Fraction | str | float

_NUMBER = re.compile(
    r"[-+]?([0-9]{1,40}/[0-9]{1,40}|[0-9]{0,20}\.?[0-9]{1,20}([eE][-+]?[0-9]{1,2})?)"
)


def exact_fraction(value: Epsilon, name: str) -> Fraction:
    """A float means the decimal that it prints as: 0.28 is 7/25."""
    text = str(value).strip()
    try:
        if _NUMBER.fullmatch(text) and Fraction(text).denominator < 10**99:
            return Fraction(text)
    except ZeroDivisionError:
        pass
    raise InputError(
        f"{name} must be a fraction like 1/4 or a decimal like 0.28, not {text[:50]!r} "
        "(at most 20 digits after the point, and above 1e-99 unless 0)"
    )


def parse_epsilon(value: Epsilon) -> Fraction:
    epsilon = exact_fraction(value, "epsilon")
    if epsilon <= 0:
        raise InputError(
            f"epsilon must be above 0, as no minority is smaller than {value} of a set"
        )
    if epsilon > Fraction(1, 2):
        raise InputError(f"epsilon must be at most 1/2, as at {value} every set would be good")
    return epsilon


def require_integer(name: str, value: int, least: int, most: int = 2**62) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        limit = f"{least} or more" if most == 2**62 else f"from {least} to {most}"
        raise InputError(f"{name} must be an integer, {limit}, not {value!r}")
    return int(value)


def require_seed(seed: int) -> int:
    return require_integer("the seed", seed, 0, 2**31 - 1)
