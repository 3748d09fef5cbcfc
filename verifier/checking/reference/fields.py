"""Typed access to untrusted JSON."""

import re
import reprlib
from fractions import Fraction
from typing import Any


class RejectedError(Exception):
    """The evidence does not establish its claim."""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise RejectedError(complaint)


def shown(value: object) -> str:
    """Short and free of control characters, whatever the certificate holds."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python does not print an integer of thousands of digits
        return "a huge number"


def integer(value: object, what: str, below: int = 2**63) -> int:
    # JSON's true is an instance of int, so the type must match exactly.
    if type(value) is not int or not 0 <= value < below:
        limit = "0 or more" if below == 2**63 else f"at least 0 and below {below}"
        raise RejectedError(f"{what} must be an integer, {limit}, not {shown(value)}")
    return value


def fraction(value: object, what: str) -> Fraction:
    """In lowest terms, so that each number has one spelling."""
    is_written = type(value) is str and re.fullmatch(r"[0-9]{1,4000}(/[1-9][0-9]{0,3999})?", value)
    if not is_written or str(Fraction(str(value))) != value:
        raise RejectedError(f'{what} must be a string like "13/8" or "2", not {shown(value)}')
    return Fraction(str(value))


def switch(parameters: object, name: str) -> bool:
    """For a question with no other parameter."""
    is_on = parameters != {} and record(parameters, "the parameters", name)[0] is True
    require(is_on or parameters == {}, f'"{name}" must be true, or be left out')
    return is_on


def array(value: object, what: str, length: int | None = None) -> list[Any]:
    if type(value) is not list or length not in (None, len(value)):
        size = "" if length is None else f" of {length} items"
        raise RejectedError(f"{what} must be a list{size}, not {shown(value)}")
    return value


def indices(value: object, what: str, below: int) -> list[int]:
    members = [integer(member, f"each of {what}", below) for member in array(value, what)]
    require(len(set(members)) == len(members), f"{what} must not repeat")
    return members


def record(value: object, what: str, *keys: str) -> list[Any]:
    """The values of an object that has exactly these keys."""
    if type(value) is not dict or value.keys() != set(keys):
        found = shown(list(value) if type(value) is dict else value)
        raise RejectedError(f"{what} must be an object with the keys {list(keys)}, not {found}")
    return [value[key] for key in keys]
