import math
import random
from functools import cache
from itertools import product

import pytest

import oracle
import verifier
from verifier import learn
from verifier.api.learning_inputs import Setting
from verifier.learning.soa import Soa

TRAP = oracle.from_strings("00", "10", "01")


def every_class():
    """All 273 classes on up to 3 points, with no symmetry assumed."""
    for points in (1, 2, 3):
        rows = list(product((0, 1), repeat=points))
        for chosen in oracle.subsets(rows):
            yield [list(row) for row in chosen]


@cache
def dimension(rows):
    return oracle.ldim([list(row) for row in rows]) if rows else -1


def soa_by_definition(rows):
    def side(x, label):
        return dimension(tuple(sorted({tuple(row) for row in rows if row[x] == label})))

    return tuple(int(side(x, 1) >= side(x, 0)) for x in range(len(rows[0])))


def fitting(matrix, examples):
    return [row for row in matrix if all(row[x] == label for x, label in examples)]


def worst_case(soa, target):
    """The most mistakes and mind changes on any stream, however long, that the target labels."""

    @cache
    def from_state(state):
        mistakes = changes = 0
        for point, label in enumerate(target):
            after = soa.step(state, point, label)
            if after == state:
                assert state.hypothesis[point] == label
                continue
            more_mistakes, more_changes = from_state(after)
            mistakes = max(mistakes, more_mistakes + (state.hypothesis[point] != label))
            changes = max(changes, more_changes + (after.hypothesis != state.hypothesis))
        return mistakes, changes

    return from_state(soa.start())


def test_bounds_hold_on_every_stream_of_every_small_class():
    classes = broken_by_eager = 0
    for matrix in every_class():
        spaces, depth = Setting(matrix, None).spaces(), oracle.ldim(matrix)
        lazy = [worst_case(Soa(spaces), target) for target in matrix]
        eager = [worst_case(Soa(spaces, eager=True), target) for target in matrix]
        assert max(mistakes for mistakes, _ in lazy) == depth
        assert max(mistakes for mistakes, _ in eager) == depth
        assert max(changes for _, changes in lazy) <= depth
        broken_by_eager += max(changes for _, changes in eager) > depth
        classes += 1
    assert classes == 3 + 15 + 255
    assert broken_by_eager > 0


def test_the_eager_soa_breaks_the_mind_change_bound():
    stream = [(0, 0), (1, 0)]
    hypotheses = [learn.soa(TRAP, stream[:seen], eager=True).hypothesis for seen in range(3)]
    assert hypotheses == [(0, 0), (0, 1), (0, 0)]
    eager, lazy = learn.soa(TRAP, stream, eager=True), learn.soa(TRAP, stream)
    assert (eager.ldim, eager.mind_changes, eager.mistakes) == (1, 2, 1)
    assert (lazy.mind_changes, lazy.mistakes, lazy.hypothesis) == (0, 0, (0, 0))


def test_every_concept_of_every_small_class_has_a_short_definition():
    for matrix in every_class():
        result = learn.define(matrix)
        assert [definition.concept for definition in result.definitions] == list(range(len(matrix)))
        for definition, row in zip(result.definitions, matrix, strict=True):
            assert len(definition.examples) <= oracle.ldim(matrix)
            assert soa_by_definition(fitting(matrix, definition.examples)) == tuple(row)


@pytest.mark.slow
def test_the_experts_cover_every_small_class():
    length = 4
    for matrix in every_class():
        result = learn.cover(matrix, length, listed=True)
        realizable = {
            tuple((x, row[x]) for x in points)
            for points in product(range(len(matrix[0])), repeat=length)
            for row in matrix
        }
        count = sum(math.comb(length, size) for size in range(oracle.ldim(matrix) + 1))
        assert result.experts == len(set(result.listed)) == count
        assert (result.holds, result.sequences_verified) == (True, len(realizable))


def test_a_cover_with_too_few_experts_fails_verification():
    from verifier.learning.cover import _verify

    spaces = Setting(verifier.generate("powerset", 2), None).spaces()
    spaces.hypothesis = lambda _: bytes(2)
    spaces.ldim = 1
    assert list(_verify(spaces, 2))[-1][1] == ((0, 1), (0, 1))


@pytest.mark.parametrize("seed", range(60))
def test_the_soa_matches_its_definition(seed):
    rng = random.Random(seed)
    matrix = oracle.random_class(seed, 48, 8)
    target = rng.choice(matrix)
    stream = [(x, target[x]) for x in rng.choices(range(len(target)), k=rng.randrange(6))]
    assert learn.soa(matrix, stream, eager=True).hypothesis == soa_by_definition(
        fitting(matrix, stream)
    )
    corrections, rounds = [], []
    for number, (x, label) in enumerate(stream, 1):
        if soa_by_definition(fitting(matrix, corrections))[x] != label:
            corrections.append((x, label))
            rounds.append(number)
    lazy = learn.soa(matrix, stream)
    assert lazy.hypothesis == soa_by_definition(fitting(matrix, corrections))
    assert lazy.mistakes == lazy.mind_changes == len(rounds)
    expert = learn.cover(matrix, examples=stream, verify=False).expert
    assert expert == tuple(rounds)
    assert learn.expert(matrix, expert, [x for x, _ in stream]) == [y for _, y in stream]


def test_the_soa_follows_the_dimension_against_the_count():
    # At point 0, four concepts of dimension 2 face six singletons.
    deep = [[1, a, b, *[0] * 6] for a, b in product((0, 1), repeat=2)]
    wide = [[0, 0, 0, *(int(i == j) for j in range(6))] for i in range(6)]
    assert learn.soa(deep + wide, []).hypothesis[0] == 1
    result = learn.majority(deep + wide)
    assert (result.large[0], result.counting[0], result.disagree) == (1, 0, 1)


@pytest.mark.parametrize("learner", ["soa", "halving", "erm"])
@pytest.mark.parametrize("seed", range(10))
def test_the_adversary_forces_ldim_mistakes(learner, seed):
    matrix = oracle.random_class(seed, 30, 7)
    result = learn.adversary(matrix, learner)
    assert result.mistakes == oracle.ldim(matrix) <= result.mistake_bound
    assert matrix[result.concept] in fitting(matrix, result.examples)
    for seen, (x, label) in enumerate(result.examples):
        left = fitting(matrix, result.examples[:seen])
        votes = [row[x] for row in set(map(tuple, left))]
        predictions = {
            "soa": soa_by_definition(left)[x],
            "halving": int(2 * sum(votes) >= len(votes)),
            "erm": left[0][x],
        }
        assert predictions[learner] != label


def test_the_adversary_plays_a_learner_of_the_users():
    class Constant:
        def __init__(self, answer):
            self.answer, self.told = answer, []

        def predict(self, point):
            return self.answer

        def update(self, point, label):
            self.told.append(label)

    thresholds, learner = verifier.generate("thresholds", 7), Constant(True)
    assert learn.adversary(thresholds, learner).mistakes == 3
    assert learner.told == [0, 0, 0]
    with pytest.raises(verifier.InputError, match="predict 0 or 1"):
        learn.adversary(thresholds, Constant(-1))


@pytest.mark.parametrize("seed", range(30))
def test_majorities_match_their_definitions(seed):
    matrix = oracle.random_class(seed, 40, 12 if seed % 2 else 5)
    rows, result = tuple(sorted(set(map(tuple, matrix)))), learn.majority(matrix)
    for x in range(len(rows[0])):
        sides = [tuple(fitting(rows, [(x, label)])) for label in (0, 1)]
        large = [label for label in (0, 1) if dimension(sides[label]) == dimension(rows)]
        assert [result.large[x]] == (large or [None])
        margin = len(sides[1]) - len(sides[0])
        assert result.counting[x] == (int(margin > 0) if margin else None)
    depths = [dimension(tuple(fitting(rows, result.chain[:n]))) for n in range(result.ldim + 1)]
    assert depths == list(range(result.ldim, -1, -1))
    assert (len(result.chain), result.both_large, result.holds) == (result.ldim, 0, True)


def test_pec_waits_for_the_rare_point():
    # The SOA starts at 00, so for the target 01 it errs once, after a geometric wait of mean 10.
    result = learn.pec(TRAP, target=2, distribution={0: 9, 1: 1}, trials=3000)
    assert (result.most_mind_changes, result.mean_mind_changes) == (1, 1)
    assert result.mean_time == pytest.approx(10, rel=0.06)
    assert result.mean_time_bound == pytest.approx(10)
    assert result.curve["mean loss"][0] == pytest.approx(0.1)
    assert result.curve["mean loss"][-1] == 0
    assert learn.pec(TRAP, target=2, distribution={0: 1}).longest_time == 0


def test_pec_shows_the_eager_soa_leaving_a_right_answer():
    eager = learn.pec(TRAP, target=0, eager=True, trials=2000)
    assert eager.most_mind_changes == 2
    assert eager.mean_time == pytest.approx(3, rel=0.06)  # until both points have been seen
    assert learn.pec(TRAP, target=0).most_mind_changes == 0


def test_the_adaptive_stream_spoils_a_sample_of_thresholds():
    # With a level per round the leaf holds just what was kept: 1 of the sample, 1/6 of the stream.
    result = learn.sample(verifier.generate("thresholds", 63), length=6, size=1, trials=200)
    assert result.adaptive.mean == pytest.approx(5 / 6)
    assert result.oblivious.mean < 0.75
    assert result.rate == pytest.approx(math.sqrt(6 + math.log(20)))
    assert learn.sample(TRAP, length=50, size=50, trials=5).adaptive.worst == 0
