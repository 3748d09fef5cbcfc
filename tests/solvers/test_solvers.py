"""One contract for every back end."""

import itertools
import os
import random
import shutil
import time
from functools import partial

import psutil
import pytest

from concept_encodings import Model
from concept_encodings.cardinality import at_least, unary_sum
from verifier import EngineError
from verifier.checking.reference import check_proof
from verifier.engines.formulas import hinted_steps
from verifier.runtime.clock import NEVER, Deadline
from verifier.runtime.jobs.worker import Worker, shared_worker
from verifier.solvers.backend import Settings
from verifier.solvers.registry import SOLVERS, find_solver

pytestmark = pytest.mark.usefixtures("one_worker")


def solve(name, model, **settings):
    with shared_worker() as worker:
        return worker.run(partial(find_solver(name).solve, model, Settings(**settings)), NEVER.tick)


def random_cnf(seed, variables, clauses):
    rng = random.Random(seed)
    literal = lambda: rng.randint(1, variables) * rng.choice((1, -1))  # noqa: E731
    return Model(variables, [[literal() for _ in range(3)] for _ in range(clauses)])


def satisfies(true, model):
    return all(any((abs(x) in true) == (x > 0) for x in clause) for clause in model.clauses)


def assignments(count):
    for bits in itertools.product((0, 1), repeat=count):
        yield set(itertools.compress(range(1, count + 1), bits))


def pigeonhole(holes):
    model = Model()
    sits = [[model.variable() for _ in range(holes)] for _ in range(holes + 1)]
    model.clauses += sits
    for a, b in itertools.combinations(sits, 2):
        model.clauses += [[-x, -y] for x, y in zip(a, b, strict=True)]
    return model


NO_CADICAL = pytest.mark.skipif(
    not shutil.which("cadical"), reason="the program cadical is not installed"
)


@pytest.mark.parametrize("name", [*SOLVERS, pytest.param("cadical -q", marks=NO_CADICAL)])
def test_answers_equal_brute_force(name):
    degenerate = [Model(0), Model(2), Model(1, [[]]), Model(1, [[1], [-1]]), Model(1, [[1, -1]])]
    for seed, model in enumerate(degenerate + [random_cnf(seed, 7, 28) for seed in range(12)]):
        solution = solve(name, model, seed=seed % 2)
        possible = any(satisfies(true, model) for true in assignments(model.variables))
        assert solution.status == ("yes" if possible else "no")
        assert not possible or satisfies(solution.true, model)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in SOLVERS if SOLVERS[name].proofs])
def test_declared_proofs_verify(name):
    hard = [pigeonhole(7), *(random_cnf(seed, 120, 720) for seed in range(3))]
    for model in [Model(1, [[1], []]), Model(1, [[1], [-1]]), *hard]:
        proof = solve(name, model, proof=True).proof
        check_proof(model.clauses, hinted_steps(model.clauses, proof, name))


@pytest.mark.parametrize("name", [name for name in SOLVERS if SOLVERS[name].engine == "ilp"])
def test_linear_rows_and_objective(name):
    model = Model(4, maximise=[1, 2, 3, 4])
    model.row({1: 3, 2: 3, 3: 2, 4: 2}, "<=", 7)
    model.row({1: 1, 3: -1}, "=", 0)
    model.row({2: 1, 4: 1}, ">=", 1)
    solution = solve(name, model)
    assert (solution.true, solution.bound) == ({1, 3, 4}, 3)
    model.row({}, ">=", 1)
    assert solve(name, model).status == "no"


def test_a_truncated_proof_is_an_engine_error():
    model = pigeonhole(5)
    with pytest.raises(EngineError, match="proof does not hold"):
        hinted_steps(model.clauses, "1 0\n0\n", "liar")


@pytest.mark.parametrize("count", range(7))
@pytest.mark.parametrize("sequential", [False, True])
def test_counters_have_exactly_the_right_models(count, sequential):
    from pysat.solvers import Solver

    for true in assignments(5):
        fixed = [x if x in true else -x for x in range(1, 6)]
        model = Model(5)
        at_least(model, range(1, 6), count, sequential=sequential)
        with Solver(name="glucose4", bootstrap_with=model.clauses) as solver:
            assert solver.solve(fixed) == (len(true) >= count)
        model = Model(5)
        outputs = unary_sum(
            model, range(1, 6), count, forced=True, justified=True, sequential=sequential
        )
        with Solver(name="glucose4", bootstrap_with=model.clauses) as solver:
            for i, output in enumerate(outputs):
                assert solver.solve([*fixed, output]) == (len(true) > i)
                assert solver.solve([*fixed, -output]) == (len(true) <= i)


def test_worker_is_killed_at_the_deadline_and_recovers_from_a_crash():
    worker = Worker()
    first = worker.run(os.getpid, NEVER.tick)
    with pytest.raises(TimeoutError):
        worker.run(partial(time.sleep, 600), Deadline.after(0.1).tick)
    assert not psutil.pid_exists(first)
    with pytest.raises(EngineError, match="status 7"):
        worker.run(partial(os._exit, 7), NEVER.tick)
    assert worker.run(partial(abs, -3), NEVER.tick) == 3
    worker.stop()
