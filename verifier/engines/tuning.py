"""The tuning of the searches. No value here can make an answer wrong, only slow or less tight.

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


class Vc:
    WORK_PER_CELL_BEFORE_SYMMETRY = 2  # a search that ends sooner needs none


class Halfgraph:
    """Within a turn of the scheduler, its searches take shorter turns of their own."""

    FIRST_TURN, FIRST_WORK_PER_CELL = 1 << 18, 256  # whichever gives less
    LONGEST_TURN = 1 << 30  # they grow by a quarter each
    SHORTEST_TURN_FOR_THREADS = 1 << 20  # a shorter one does not repay starting a thread
    SMALL_CELLS, LATE_TURN = 1 << 18, 1 << 21  # until then a small class tries only exact searches
    LONG_TURN = 1 << 25  # from here on, odd ranks are tried, and local search may get more
    MOST_ODD_RANK = 128  # at which the elimination gives up
    HEAD_START_PER_ONE = 4096  # for the intersections, where the staircase may be the best
    PATIENCE_BEFORE_SYMMETRY = 8  # times what looking for them would cost
    FIRST_BICLIQUE_PATIENCE = 1 << 28  # work on one size of biclique
    # Up to here the checker repeats the search unaided, as that needs no stored evidence.
    MOST_CELLS_FOR_ENUMERATION, MOST_WORK_FOR_ENUMERATION = 1 << 18, 1 << 26


class Good:
    SECONDS_FOR_GUARANTEE = 3  # for the dual's Ldim, which gives the size that is promised
    MOST_NEW_ROWS = 100  # added to the linear program at once
    STEPS_PER_RETREAT = 8  # then a search gives up half of the sizes that it need not cover
    REACH_DIVISOR = 8  # a named solver steps down by at most this part of the size
    SCALE = 1 << 24  # the denominator to which multipliers are rounded
    MOST_IDLE_SHARE = 0.5  # of the program's terms, in rows that are no longer assumed


class NoClash:
    WORK_PER_SIZE = 1 << 29  # for the samples of rtd, from which it starts
    MOST_CELLS = 1 << 22  # of a class that is looked at as an array
    LEAST_CONCEPTS = 16  # for symmetric samples; for fewer, the whole formula is as quick
    MOST_SYMMETRIC_CELLS = 1 << 16  # likewise
    GROUPS = 200  # of symmetries that are drawn
    MOST_LITERALS = 3_000_000  # in their formulas together
    MOST_CONFLICTS = 100_000  # likewise
    CONFLICTS_PER_ORBIT = 10  # in one formula
    MOST_CONCEPTS = 3_000  # whose pairs get weights
    MOST_ROUNDS, ROUNDS_PER_CONCEPT = 600, 5  # of updating the weights, whichever gives fewer
    MOST_WORK = 10**10  # in products of two numbers
    WORK_PER_PAIR = 100  # besides one product for each point
    RATE = 0.07  # at which the weights move
    MEMORY = 0.98  # of their running mean
    ROUNDS_PER_LOOK = 8  # at whether they suffice
    DRAWS_PER_CONCEPT = (16, 64, 256, 1024)  # of pairs for the evidence, tried in turn


class Games:
    FIRST_TURN = 1 << 27  # for one step of a fraction's upper bound; it doubles when that fails
    MOST_THRESHOLDS_FOR_SYMMETRY = 8  # per point; finer real values are hardly ever symmetric
    GRID = 64  # the steps end on multiples of one over this, or on the lower bound


class Regularity:
    LEAST_TO_CUT = 8  # vertices in a cluster
    MOST_CLUSTERS = 1000  # in a start from clusters
    REGROUPINGS = 3  # rounds that refine one cut
    LEAST_CONTRAST = 3  # times the distance that chance would put between two mean rows
    PEELED_PARTS = 64  # good sets taken off for a start
    PEELING_WORK = 10**9  # one step may read every edge
    MOST_SHARED_PARTS = 4  # for the vertices that are no hubs
    STANDARD_PASSES = 8  # of the local search, without a time limit
    STANDARD_WORK = 15 * 10**9  # or so much work, whichever comes first
    MOST_FIRST_WORK = 10**8  # for one attempt in the first pass
    MOST_DOUBLINGS = 24  # of that work, one in each pass
    MOST_COUNTERS = 1 << 24  # the local search has one for each vertex and part
    LADDER_RATIO = 1.3  # between the numbers of parts that are tried
    DRAWS = 3  # of a number of parts on each rung
    RETRIES = 3  # of the attempts that came nearest
    FIRST_EXACT_PASS = 4  # from here on an ILP solver has a turn
    MOST_LITERALS = 250_000  # in its formula
    FIRST_WEIGHING_WORK = 4 * 10**8  # for the lower bound
    WEIGHING_SHARE = 0.5  # and then this share of the work of the local search
    HEAVIEST = 100  # weight of a vertex
    LIGHTENING = 0.7  # the factor for the members of a good set that is too heavy
    WORK_PER_PROGRAM = 10**6  # as which one linear program counts
    WORK_PER_ONE = 100  # and more for each 1 in the matrix
    SECONDS_TO_PROVE = 5  # that the parts are excellent, unless it is asked for
    MOST_VERTICES_TO_PROVE = 100  # likewise


class Walk:
    """The local search for counterexamples."""

    STEPS = 32  # for each point, times the square of the number of leaves
    COOLING_DIVISOR = 4  # it cools during this part of a run
    HEAT = (0.6, 0.11)  # before and after that, in rows that must go
    SWEEPS_PER_WEIGHING = 16  # a sweep is a step for each entry
    WEIGHINGS_PER_RELAXING = 10  # of the weights that are no longer needed
    MOST_WINDOWS = 10_000  # sets of points that it watches
    MOST_WORK = 10**10  # in a run of the first length: steps, times the windows of one point
    DEEPEST = 10  # tree
    DEEPEST_AT_FIRST = 7  # deeper trees take minutes for a run, and wait for a time limit
    BATCHES_OF_ONE_LENGTH = 6  # and so many are run without a time limit


class Enumeration:
    """For claims with a quantity that has no circuit."""

    SHARES = 4  # jobs for the classes of one size
    MOST_ORBITS = 12  # of rows or edges under a group, for all their unions to be tried
    DRAWS = 256  # of such unions in one job, where there are more
    MOST_DRAWN = 32  # orbits in one
    MOST_POINTS = 8  # of the examples that are tried unasked


class OneSize:
    """The search for a counterexample on a given number of points."""

    FIRST_WORK = 4_000_000  # for a formula: conflicts, times the square root of its literals
    SMALL_FORMULA = 10_000  # literals; a smaller one counts as this large
    GROWTH = 4  # of the work, from round to round
    WALKS = 2  # runs of the local search in each round
