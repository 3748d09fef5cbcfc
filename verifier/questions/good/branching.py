"""Branch and bound for the largest set that keeps one budget.

A node solves its linear program. If that leaves too few points, the node is a leaf. If the solution
breaks a concept's budget on both sides, the cases are the concept's two opinions. Otherwise they
round a group's number of points down and up.

A case that is refuted makes its opposite hold wherever the refutation's premises do. So the
opposite goes on the path right after the last premise, and a case that no leaf used is dropped.
"""

from collections.abc import Callable

import numpy as np

from verifier.engines import tuning
from verifier.questions.good.cases import Branch, Case, Count, Leaf, Opinion, Tree, opposite
from verifier.questions.good.majorities import Points
from verifier.questions.good.packings import Packings
from verifier.questions.good.relaxation import Relaxation
from verifier.runtime.errors import EngineError
from verifier.solvers.linear_program import Optimum, Reals

TOLERANCE = 1e-6


class Branching:
    """Shows that no set has `target` points, which the caller may raise between steps."""

    def __init__(self, packings: Packings, target: int, tick: Callable[[], None]) -> None:
        self.target = target
        self.tree: Tree | None = None  # once the search is over
        self._packings = packings
        self._tick = tick
        self._relaxation = Relaxation(packings)
        # Each case that is assumed, with the refutation of its opposite if there is one yet.
        self._path: list[tuple[Case, Tree | None]] = []
        # What branching on each group has cost the program so far, per point, down and up.
        self._losses = np.ones((2, len(packings.room)))
        self._trials = np.ones((2, len(packings.room)))
        self._parents: dict[Case, tuple[float, float]] = {}
        self._latest: Case | None = None

    def step(self) -> Reals | None:
        """Solves one node. Returns its solution if that keeps the budget and is large enough.
        The caller must then raise the target or call `split`."""
        if leaf := self._relaxation.overfull():
            self._close(leaf)
            return None
        self._optimum = optimum = self._relaxation.solve(self._tick)
        self._learn_loss(optimum.value)
        if optimum.value < self.target - TOLERANCE:
            leaf = self._relaxation.dual_leaf(optimum)
            if leaf.bound < self.target:
                self._close(leaf)
                return None
        return None if self._branch_on_concept(optimum) else optimum.primal

    def _branch_on_concept(self, optimum: Optimum) -> bool:
        packings, counts = self._packings, optimum.primal
        inside, total = packings.matrix @ counts, counts.sum()
        excess = np.minimum(inside, total - inside) - packings.budget
        excess[list(self._relaxation.opinions.values())] = 0
        broken = np.flatnonzero(excess > TOLERANCE)
        if not len(broken):
            return False
        broken = broken[np.argsort(-excess[broken], kind="stable")]
        if not self._assume_forced(broken):
            row = broken[0]
            self._push(Opinion(int(packings.concepts[row]), int(2 * inside[row] > total)))
        return True

    def _assume_forced(self, rows: Points) -> bool:
        """An opinion is impossible if its majority has too few points, in all or in common with
        the smallest majority that is assumed. That takes no linear program."""
        packings, opinions = self._packings, self._relaxation.opinions
        room, budget = packings.room, packings.budget
        grounds: list[tuple[dict[Case, int], Points]] = [({}, room)]
        if opinions:
            sizes, total = packings.sizes.tolist(), int(room.sum())
            tightest = min(
                opinions, key=lambda o: sizes[opinions[o]] if o.side else total - sizes[opinions[o]]
            )
            inside = np.zeros(len(room), dtype=bool)
            inside[packings.groups_in(opinions[tightest])] = True
            grounds.append(({tightest: 1}, room * (inside == tightest.side)))
        for premises, ground in grounds:
            held = (packings.matrix @ ground if premises else packings.sizes)[rows]
            bounds = np.minimum(held, ground.sum() - held) + budget * (1 + len(premises))
            forced = np.flatnonzero(bounds < self.target)[: tuning.Good.MOST_NEW_ROWS]
            for i in forced:
                case = Opinion(int(packings.concepts[rows[i]]), int(2 * held[i] < ground.sum()))
                self._conclude(case, Leaf(1, premises | {case: 1}, int(bounds[i])))
            if len(forced):
                return True
        return False

    def accepts(self, counts: Points) -> bool:
        """Whether a solution that was rounded down is still one."""
        is_met = all(each.weights @ counts <= each.most for each in self._packings.demands)
        return is_met and bool(counts.sum() >= self.target)

    def split(self) -> None:
        """Branches on the group whose rounding is expected to cost most, both ways."""
        counts = self._optimum.primal
        down = counts - np.floor(counts + TOLERANCE)
        losses = self._losses / self._trials * [down, 1 - down]
        scores = np.where(down > TOLERANCE, (losses + TOLERANCE).prod(axis=0), -1)
        if scores.max() < 0:
            raise EngineError("the linear program's solution is neither a set nor a bound")
        group = int(scores.argmax())
        case = Count(group, int(counts[group]), 1)
        self._parents[case] = self._optimum.value, 1 - down[group]
        self._parents[opposite(case)] = self._optimum.value, down[group]
        self._push(case)

    def _learn_loss(self, value: float) -> None:
        case, self._latest = self._latest, None
        if isinstance(case, Count):
            before, moved = self._parents[case]
            self._losses[case.side, case.group] += max(0, before - value) / moved
            self._trials[case.side, case.group] += 1

    def _push(self, case: Case) -> None:
        self._path.append((case, None))
        self._relaxation.assume(case)
        self._latest = case

    def _conclude(self, refuted: Case, tree: Tree) -> None:
        place, premises = len(self._path), tree.premises
        if len(premises) == 1:
            place = 0
        while place and self._path[place - 1][0] not in premises:
            place -= 1
        self._path.insert(place, (opposite(refuted), tree))
        self._relaxation.assume(opposite(refuted))
        self._latest = opposite(refuted)

    def _close(self, tree: Tree) -> None:
        premises = tree.premises
        while self._path:
            case, other = self._path.pop()
            self._relaxation.retract(case)
            if case not in premises:
                continue
            if other is None:
                return self._conclude(case, tree)
            tree = Branch(case, tree, other)
            premises = tree.premises
        self.tree = tree
        return None
