"""The checker that is proved correct in Lean, and theorems about one matrix.

`Verified/Definitions.lean` says what the claims mean. The Python here only carries numbers to it.
"""

from collections.abc import Iterator
from pathlib import Path

_HERE = Path(__file__).parent


def sources() -> Iterator[tuple[str, bytes]]:
    """The Lake project's files."""
    for pattern in ("lakefile.toml", "lean-toolchain", "*.lean", "Verified/**/*.lean"):
        for path in sorted(_HERE.glob(pattern)):
            yield path.relative_to(_HERE).as_posix(), path.read_bytes()
