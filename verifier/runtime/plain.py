"""Results and witnesses as plain JSON values."""

import math
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

Json = dict[str, Any]


def public_fields(record: object, *but: str) -> Json:
    assert is_dataclass(record)
    names = [entry.name for entry in fields(record) if not entry.name.startswith("_")]
    return {name: plain(getattr(record, name)) for name in names if name not in but}


def plain(value: object) -> object:
    if hasattr(value, "to_json"):
        return value.to_json()
    if is_dataclass(value):
        return public_fields(value)
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Fraction):
        return str(value)
    return "Infinity" if value == math.inf else value  # JSON has no such number


def depth_of(tree: Json) -> int:
    """A tree that is not complete states it at each node."""
    return 0 if "concept" in tree else tree.get("depth") or 1 + depth_of(tree["0"])
