"""Claims about all classes: their language, and the formulas whose refutations prove them.

Bundles store proofs of these formulas, so like a released encoding they never change within a
`VERSION`. That includes each quantity's circuit.
"""

VERSION = 1


class ClaimError(ValueError):
    """A claim that cannot be used, perhaps with the place in its text that shows it."""

    def __init__(self, cause: str, text: str = "", position: int = 0) -> None:
        super().__init__(cause)
        self.text, self.position = text, position
