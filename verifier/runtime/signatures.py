"""Holds the arguments of a public function to its annotations, so that none is coerced."""

import inspect
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import wraps
from numbers import Integral, Number
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

from verifier.runtime.errors import InputError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def _is_switch(value: object) -> bool:
    is_bit = isinstance(value, Integral) and value in (0, 1)
    return value is None or is_bit or getattr(value, "dtype", None) == "bool"


def _is_number(value: object) -> bool:
    return isinstance(value, Number) and not isinstance(value, complex)


# Each kind's name, and its test. They are as wide as the code behind them can take.
_KINDS: dict[object, tuple[str, Callable[[object], bool]]] = {
    NoneType: ("None", lambda value: value is None),
    bool: ("True or False", _is_switch),
    int: ("an integer", lambda value: isinstance(value, Integral)),
    float: ("a number", _is_number),
    Fraction: ("a number", _is_number),
    str: ("a string", lambda value: isinstance(value, str)),
    os.PathLike: ("a path", lambda value: isinstance(value, os.PathLike)),
    Callable: ("a function", callable),
    dict: ("a dictionary", lambda value: isinstance(value, dict)),
    Mapping: ("a dictionary", lambda value: hasattr(value, "items")),
    tuple: ("a list", lambda value: isinstance(value, Iterable)),
    Sequence: ("a list", lambda value: isinstance(value, Iterable)),
    Iterable: ("a list", lambda value: isinstance(value, Iterable)),
}


def typed(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    @wraps(function)
    def with_types(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Value:
        bound_arguments(function, *arguments, **keywords)
        return function(*arguments, **keywords)

    return with_types


def bound_arguments(
    function: Callable[..., object], /, *arguments: object, **keywords: object
) -> dict[str, Any]:
    """By name, with the defaults."""
    bound = inspect.signature(function).bind(*arguments, **keywords)
    for name, value in bound.arguments.items():
        parameter = bound.signature.parameters[name]
        if parameter.kind is parameter.VAR_KEYWORD:
            (unpacked,) = get_args(parameter.annotation)
            require_kinds(value, unpacked.__annotations__)
        else:
            require_kinds({name: value}, {name: parameter.annotation})
    bound.apply_defaults()
    return bound.arguments


def require_kinds(values: Mapping[str, object], annotations: Mapping[str, object]) -> None:
    for name in values.keys() & annotations.keys():
        value, choices = values[name], _choices(annotations[name])
        value = os.fspath(value) if name == "solver" and isinstance(value, os.PathLike) else value
        if not _fits(value, annotations[name]):
            kinds = dict.fromkeys(_kind(each)[0] for each in choices if each is not NoneType)
            raise InputError(f"{name} must be {' or '.join(kinds)}, not {reprlib.repr(value)}")


def _fits(value: object, annotation: object) -> bool:
    for choice in _choices(annotation):
        items = get_args(choice) if get_origin(choice) is Sequence else ()
        listed = value if items and isinstance(value, list | tuple) else ()
        if _kind(choice)[1](value) and all(_fits(each, items[0]) for each in listed):
            return True
    return False


def _choices(annotation: object) -> tuple[object, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _kind(annotation: object) -> tuple[str, Callable[[object], bool]]:
    """Where there is no test here, the function makes its own."""
    name, test = _KINDS.get(get_origin(annotation) or annotation, ("", lambda _: True))
    is_of_strings = get_origin(annotation) is Sequence and get_args(annotation) == (str,)
    return name + " of strings" * is_of_strings, test
