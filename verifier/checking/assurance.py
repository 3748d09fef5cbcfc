"""Why a bound can be believed, and the only words in which we say so.

The levels above `UNCHECKED` are return values of the checker. Nothing else makes one, so a result
holds one only after a check in this run.
"""

from dataclasses import dataclass
from typing import Final, Literal

Level = Literal["checked", "proof", "unchecked"]
UNCHECKED: Final = "unchecked"

# What became of the proof that a solver wrote.
ProofStatus = Literal["proved", "not checked", "bad"]
NOT_CHECKED: Final = "not checked"

MEANINGS: dict[Level, str] = {
    "checked": "checked against the matrix",
    "proof": "the proof was verified; its encoding is trusted",
    "unchecked": NOT_CHECKED,
}
LEGEND = (
    "checked: verified against the matrix. proof: a clausal proof was verified, and its "
    "encoding is trusted. unchecked: an engine said so."
)


@dataclass(frozen=True)
class Assurance:
    """The level of each bound.

    `checked`: the checker verified it against the matrix. `proof`: it verified a clausal
    proof, and the encoding is trusted. `unchecked`: an engine said so.
    """

    lower: Level
    upper: Level

    def __str__(self) -> str:
        return f"lower bound {self.lower}, upper bound {self.upper}"


def weakest(*levels: Level) -> Level:
    """The level of a conclusion that rests on all of these. Resting on none earns nothing."""
    return max(levels, key=list(MEANINGS).index, default=UNCHECKED)
