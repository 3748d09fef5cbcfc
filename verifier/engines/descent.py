"""Which size to try to refute next, on the way down from an upper bound."""

from verifier.engines import tuning


def are_far_apart(lower: int, upper: int) -> bool:
    return upper > tuning.FAR_APART * lower


class Descent:
    """Bisects for the least size that is refuted within its patience. Then it doubles that, and
    looks up to twice as far down as it last came."""

    def __init__(self, patience: int) -> None:
        self._patience = patience
        self._size = self._spent = 0
        self._given_up = 0
        self._start: int | None = None  # of this round
        self._has_failed = False

    def size(self, low: int, high: int) -> int:
        """Above `low` and at most `high`. It stays the same until it is decided or given up."""
        if low < self._size <= high:
            return self._size
        self._start = self._start or high
        if self._given_up >= high and not self._has_failed:
            self._given_up = 0  # the guess was too shy
        elif self._given_up >= high:
            gain, self._start = self._start - high, high
            self._given_up = high - min(2 * gain + 1, high // 8 + 1)
            self._patience, self._has_failed = 2 * self._patience, False
        self._size, self._spent = (max(low, self._given_up) + high + 1) // 2, 0
        return self._size

    def report(self, work: int) -> None:
        """What was spent on the size in hand without deciding it."""
        self._spent += work
        if self._spent >= self._patience:
            self._given_up, self._size, self._has_failed = self._size, 0, True
