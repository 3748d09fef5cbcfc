"""The search for a smallest counterexample."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import astuple, dataclass, field, replace
from functools import partial

from concept_encodings.claims.every_size import tree_problems
from concept_encodings.claims.one_size import MAX_POINTS, split_depth
from concept_encodings.claims.terms import Claim
from verifier.checking.assurance import Level, weakest
from verifier.engines.tuning import Enumeration, Walk
from verifier.runtime.errors import EngineError
from verifier.runtime.jobs.isolation import Job
from verifier.runtime.plain import Json
from verifier.synthesis import any_size, candidates, enumerating, fixed_size, symmetric, walking
from verifier.synthesis.groups import parse_group
from verifier.synthesis.kinds import Matrices
from verifier.synthesis.rounds import Case, Rounds
from verifier.theorems.small_classes import Matrix

_QUICK_POINTS = 4
_AFFORDABLE_POINTS = 8
_FIRST_CONFLICTS = 20_000
_SAMPLED_SIDE = 1 << 12
_SAMPLING_SECONDS = 20
_DEEP_TREE = 5  # from here on, a symmetric example is found sooner than a tree matrix
_SYMMETRIC_CONFLICTS = 5_000
_FIRST_BATCHES = 2


@dataclass(frozen=True)
class Scope:
    exact_points: int  # every size up to this is searched until it is settled
    max_points: int | None = None
    max_concepts: int | None = None
    smallest: bool = True  # or else any counterexample will do
    persist: bool = False  # keep trying for an all-sizes proof or a smaller counterexample
    prove: bool = False
    keep_proofs: bool = False
    seed: int = 0
    kind: Matrices = field(default_factory=Matrices)


class Search:
    def __init__(self, claim: Claim, scope: Scope, rounds: Rounds) -> None:
        self.claim = claim
        self.scope = scope
        self._rounds = rounds
        self.best: Matrix | None = None
        self.any_size = False
        self._trees = tree_problems(claim.term)
        # Those that are too deep for a proof may still give an example.
        self._too_deep = None if self._trees else tree_problems(claim.term, Walk.DEEPEST)
        # For each number of points, the cubes that may hold something better than `best`.
        self._open: dict[int, list[int]] = {}
        self.is_enumerated = enumerating.is_needed(claim.term)
        self._reach = scope.kind.listed_points if self.is_enumerated else MAX_POINTS
        self._batches = self._walks = 0  # batches of symmetric searches, and of local search
        self.size_cases: list[Case] = []
        self.tree_cases: list[Case] = []

    @property
    def assurance(self) -> Level:
        """Of what has been ruled out."""
        cases = self.tree_cases if self.any_size else self.size_cases
        return weakest(*(outcome["assurance"] for _, outcome in cases))

    @property
    def settled_points(self) -> int:
        """No class on this many points or fewer is a counterexample smaller than `best`."""
        points = 0
        while self._open.get(points + 1) == []:
            points += 1
        return points

    @property
    def minimal(self) -> bool:
        return self.best is not None and self.settled_points >= len(self.best[0])

    def run(self) -> None:
        conflicts = _FIRST_CONFLICTS
        for points in range(1, min(_QUICK_POINTS, self.scope.exact_points) + 1):
            self._search_size(points, conflicts)
        if any(problem.depth >= _DEEP_TREE for problem in self._trees or ()):
            self._walk(1, Walk.DEEPEST_AT_FIRST)
            self._search_symmetric(_FIRST_BATCHES)
        self._search_trees(4 * conflicts)
        if self.scope.smallest or self.scope.persist:
            self._walk(Walk.BATCHES_OF_ONE_LENGTH - 1, Walk.DEEPEST_AT_FIRST)
        exhausted = self.settled_points == self.scope.max_points
        if self.scope.smallest and not (self._done or self.best or exhausted):
            self._sample()
        while not self._done:
            for points in range(1, self._target + 1):
                self._search_size(points, conflicts)
            if self.best is None:
                self._walk(Walk.BATCHES_OF_ONE_LENGTH * self.scope.persist, Walk.DEEPEST)
                self._search_symmetric(conflicts // _FIRST_CONFLICTS * _FIRST_BATCHES)
                if self.best is not None:
                    continue  # to look for a smaller one
            settled = self.settled_points
            if not self.scope.persist and settled >= min(self._target, self.scope.exact_points):
                return
            goes_on = self._trees or (self.is_enumerated and self.scope.persist)
            if settled >= self._target and (self.best or not goes_on):
                return
            conflicts *= 4
            self._search_trees(4 * conflicts)

    def prove_cases(self, tick: Callable[[], None]) -> None:
        prove = partial(fixed_size.prove_cube, self.claim.term, kind=self.scope.kind.name)
        self._rounds.prove(self.size_cases, prove, tick)

    @property
    def _done(self) -> bool:
        return self.any_size or self.minimal or (self.best is not None and not self.scope.smallest)

    @property
    def _target(self) -> int:
        if self.best is None:
            return min(self._reach, self.scope.exact_points)
        affordable = (
            self._reach if self.scope.persist else max(self.scope.exact_points, _AFFORDABLE_POINTS)
        )
        return min(self._reach, affordable, len(self.best[0]))

    def _search_size(self, points: int, conflicts: int) -> None:
        while not self._done and points <= self._target:
            count = Enumeration.SHARES if self.is_enumerated else 1 << split_depth(points)
            cubes = self._open.setdefault(points, list(range(count)))
            kind = self.scope.kind
            most = min(kind.most(points), self.scope.max_concepts or kind.most(points))
            if self.best and len(self.best[0]) == points:
                most = kind.size(self.best)[1] - 1
            if most < kind.least:
                cubes.clear()
            jobs = [self._cube_job(points, most, cube, conflicts) for cube in cubes]
            found = None
            with closing(self._rounds.in_order(jobs, proved=self.scope.prove)) as outcomes:
                for cube, outcome in zip(list(cubes), outcomes, strict=True):
                    if outcome["status"] == "none":
                        cubes.remove(cube)
                        self.size_cases.append(
                            ({"points": points, "most": most, "cube": cube}, outcome)
                        )
                    elif outcome["status"] == "memory":
                        self._reach = points - 1
                        return
                    elif found := outcome.get("matrix"):
                        break
            if found is None:
                return
            if (breaks_it := self._consider(found)) is None:
                self._reach = points - 1
            elif not breaks_it:
                raise EngineError("the ordinary engines do not confirm the solver's counterexample")

    def _cube_job(self, points: int, most: int, cube: int, conflicts: int) -> Job:
        scope = self.scope
        if self.is_enumerated:
            search = partial(enumerating.search_list, kind=scope.kind)
            return self._job("list", search, points, most, cube, scope.prove)
        search = partial(fixed_size.search_cube, kind=scope.kind.name, keep=scope.keep_proofs)
        return self._job("cube", search, points, most, cube, conflicts, scope.prove)

    def _search_trees(self, conflicts: int) -> None:
        if self._done or self.best or self._trees is None:
            return
        problems = list(self._trees)
        search = partial(
            any_size.search_tree_matrix, conflicts=conflicts, keep=self.scope.keep_proofs
        )
        jobs = [Job(f"tree {astuple(p)} {conflicts}", partial(search, p)) for p in problems]
        outcomes = list(self._rounds.in_order(jobs, proved=True))
        self.tree_cases += [
            (problem.to_json(), outcome)
            for problem, outcome in zip(problems, outcomes, strict=True)
            if outcome["status"] == "none"
        ]
        self._trees = [
            p for p, outcome in zip(problems, outcomes, strict=True) if outcome["status"] != "none"
        ]
        self.any_size = not self._trees
        for outcome in outcomes:
            if outcome["status"] == "found":
                self._consider(outcome["matrix"])
            if outcome["status"] in ("found", "memory"):
                self._trees = None

    def _search_symmetric(self, batches: int) -> None:
        """Up to this many batches in all. Each tries one group for each number of points."""
        scope = self.scope
        suited = self.is_enumerated or (
            scope.kind.name == "matrix" and symmetric.suits(self.claim.term)
        )
        while suited and self._batches < batches and not (self._done or self.best):
            seed, self._batches = scope.seed << 32 | self._batches, self._batches + 1
            if found := self._rounds.first_found(self._symmetric_jobs(seed)):
                self._consider(found)

    def _symmetric_jobs(self, seed: int) -> list[Job]:
        most, settled = self.scope.max_points, self.settled_points
        if self.is_enumerated:  # a size at a time, as measuring may soon become slow
            points = settled + 1 + (self._batches - 1) % max(1, Enumeration.MOST_POINTS - settled)
            draws = partial(enumerating.search_draws, kind=self.scope.kind)
            job = self._job("draws", draws, points, parse_group("cyclic", points), seed)
            return [replace(job, seconds=_SAMPLING_SECONDS)] * (points <= (most or points))
        return [
            self._job("symmetric", symmetric.search_symmetric, points, seed, _SYMMETRIC_CONFLICTS)
            for points in symmetric.sizes(self._batches, most or symmetric.MOST_POINTS)
            if points > settled
        ]

    def _walk(self, batches: int, deepest: int) -> None:
        """So many more batches, on the deep trees that are still open."""
        most = self.scope.max_points
        for _ in range(batches if self.scope.kind.name == "matrix" else 0):
            runs = [
                (problem, min(points, most or points))
                for problem in self._trees or self._too_deep or ()
                for points in walking.sizes(problem, self._walks)
                if _DEEP_TREE <= problem.depth <= deepest
            ]
            if self._done or self.best or not runs:
                return
            if found := self._rounds.walk(runs, self.scope.seed, self._walks):
                self._consider(found)
            self._walks += 1

    def _sample(self) -> None:
        widest = Enumeration.MOST_POINTS if self.is_enumerated else _SAMPLED_SIDE
        sides = (self.scope.max_points or widest, self.scope.max_concepts or _SAMPLED_SIDE)
        job = self._job(
            "sample", partial(candidates.sample, kind=self.scope.kind), *sides, self.scope.seed
        )
        (outcome,) = self._rounds.in_order([replace(job, seconds=_SAMPLING_SECONDS)])
        if outcome["status"] == "found":
            self._consider(outcome["matrix"])

    def _consider(self, matrix: Matrix) -> bool | None:
        """Shrink a class, and keep it if it is the smallest so far. False if it breaks nothing,
        and None if the job gave no answer."""
        scope = self.scope
        shrink = partial(candidates.shrunk, kind=scope.kind)
        (outcome,) = self._rounds.in_order([self._job("shrink", shrink, matrix)])
        if outcome["status"] == "memory":
            return None
        if outcome["status"] != "found" or not scope.kind.includes(found := outcome["matrix"]):
            return False
        points, others = scope.kind.size(found)
        allowed = points <= (scope.max_points or points) and others <= (
            scope.max_concepts or others
        )
        if allowed and (self.best is None or (points, others) < scope.kind.size(self.best)):
            if points <= self.settled_points:
                raise EngineError(f"a counterexample on {points} points contradicts the solver")
            self.best = found
        return True

    def _job(self, name: str, function: Callable[..., Json], *arguments: object) -> Job:
        among = "" if self.scope.kind.name == "matrix" else f"{self.scope.kind.name} "
        key = f"{among}{name} [{self.claim.text}] {arguments}"
        return Job(key, partial(function, self.claim.term, *arguments))
