"""The tuning of the searches. No value here changes an answer, only how soon it comes.

Work is counted in the kernel's units, each about one operation on a word.
"""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, kw_only=True)
class Pace:
    """How the scheduler shares turns between the witness and the other bound."""

    first_turn: int  # the least work in a turn
    work_per_one: int  # and the least for each 1 in the matrix
    growth: Fraction  # of a turn, each time that one for the witness decides nothing
    other_turn: Fraction  # the length of a turn for the other bound, as a part of that
    patience: int  # first turns that are spent on one size for the other bound
    # The other bound's turns for each of the witness's. They grow by a step, up to a most that
    # depends on whether the bounds are far apart.
    share_step: float
    share_when_far: float
    share_when_near: float


# A search that starts afresh loses the work of a turn that decides nothing, so turns grow fast.
RESTARTING = Pace(
    first_turn=1 << 26,
    work_per_one=0,
    growth=Fraction(3),
    other_turn=Fraction(1, 64),
    patience=0,
    share_step=3,
    share_when_far=3,
    share_when_near=3,
)
# One that resumes takes short turns, as both bounds matter if time runs out. Many classes settle
# soon, so the other bound's share grows slowly. Once the bounds are near, the value is the aim.
RESUMING = Pace(
    first_turn=1 << 27,
    work_per_one=64,
    growth=Fraction(1, 64),
    other_turn=Fraction(1),
    patience=3,
    share_step=1 / 8,
    share_when_far=2,
    share_when_near=1 / 8,
)
FAR_APART = 1.5  # the ratio of two bounds
APPROACH_WORK_PER_ONE = 256  # more, for each size that is tried from a presolve that is close
MOST_MEMO_BYTES = 1 << 31

# Shattered sets
VC_WORK_PER_CELL_BEFORE_SYMMETRY = 2

# Half-graphs. Within a turn of the scheduler, their searches take shorter turns of their own.
FIRST_TURN, FIRST_WORK_PER_CELL = 1 << 18, 256  # whichever gives less
LONGEST_TURN = 1 << 30
SHORTEST_TURN_FOR_THREADS = 1 << 20
SMALL_CELLS, LATE_TURN = 1 << 18, 1 << 21  # a class so small tries only exact searches until then
LONG_TURN = 1 << 25  # from here on, odd ranks are tried, and local search may get more
MOST_ODD_RANK = 128
HEAD_START_PER_ONE = 4096  # for the chains of intersections, where the staircase may be the best
PATIENCE_BEFORE_SYMMETRY = 8
FIRST_BICLIQUE_PATIENCE = 1 << 28
# Up to here the checker is left to repeat the search unaided, as that needs no stored evidence.
MOST_CELLS_FOR_ENUMERATION, MOST_WORK_FOR_ENUMERATION = 1 << 18, 1 << 26
