"""A certificate whose evidence still keeps its long lists in arrays, as plain values or as text."""

import json
from itertools import islice
from typing import Any

from verifier.checking.native import Packed

_BATCH = 1000
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def unpacked(value: Any) -> Any:
    if _holds_packed(value):
        return {key: unpacked(part) for key, part in value.items()}
    return list(value) if isinstance(value, Packed) else value


def as_text(value: Any) -> str:
    """A batch at a time: millions of small lists at once take seconds, and much memory."""
    if _holds_packed(value):
        return "{" + ",".join(f"{_dumps(key)}:{as_text(part)}" for key, part in value.items()) + "}"
    if not isinstance(value, Packed):
        return _dumps(value)
    items = iter(value)
    batches = iter(lambda: list(islice(items, _BATCH)), [])
    return "[" + ",".join(_dumps(batch)[1:-1] for batch in batches) + "]"


def _holds_packed(value: object, depth: int = 2) -> bool:
    """They lie no deeper than in the evidence of a certificate."""
    return (
        depth > 0
        and isinstance(value, dict)
        and any(isinstance(v, Packed) or _holds_packed(v, depth - 1) for v in value.values())
    )
