"""What is read is right, and so is every reading that a refusal advises."""

import random
import re
from itertools import combinations

import pytest

import verifier
from formats.printouts import MATRICES, OTHER_MATRICES, OTHER_SETS, SETS
from verifier.formats.options import ReadOptions
from verifier.model.concept_class import storage_of

ROUNDS = 40
OFFER = re.compile(r"(--.+?) for ([\d,]+) concepts? on ([\d,]+) points?")


def readings(path, text):
    """The class that is read, or else those of the advice, and whether there was no refusal."""
    path.write_text(text, encoding="utf-8")
    try:
        return [verifier.read(path)], True
    except verifier.InputError as error:
        cause, _, advice = str(error).partition("; pass ")
    assert "multiclass" not in cause or " 0" in text, text
    assert not re.search(r" --[a-z]", cause)
    found = []
    for flags, concepts, points in OFFER.findall(advice):
        options = vars(ReadOptions().following(flags)).copy()
        del options["is_checked"]
        found.append(verifier.read(path, **options))
        assert (found[-1].rows, found[-1].points) == (int(concepts), int(points))
    return found, False


def random_sets(chance):
    """On the points 1 to v: sets of any sizes, or of one size, or a cyclic design."""
    points, size = range(1, chance.randint(7, 9) + 1), chance.randint(3, 5)
    kind = chance.randrange(3)
    while True:
        if kind == 0:
            base = chance.sample(points, size)
            sets = [[(x + shift) % len(points) + 1 for x in base] for shift in points]
        elif kind == 1:
            sets = chance.sample(list(combinations(points, size + 1)), 6)
        else:
            sets = [
                chance.sample(points, chance.randint(1, 6)) for _ in range(chance.randint(4, 9))
            ]
        if len({item for each in sets for item in each}) == len(points):
            return list(map(sorted, sets))


@pytest.mark.parametrize("form", SETS | OTHER_SETS)
def test_set_systems(tmp_path, form):
    chance, read = random.Random(form), 0
    for _ in range(ROUNDS):
        sets = random_sets(chance)
        text = (SETS | OTHER_SETS)[form](sets)
        found, is_read = readings(tmp_path / "class", text)
        for data in found:
            names = data.point_names or range(data.points)
            assert [{str(names[x]) for x in row} for row in storage_of(data).sets] == [
                set(map(str, each)) for each in sets
            ], text
        read += is_read
    assert form in OTHER_SETS or read >= (ROUNDS / 2 if form == "bare" else ROUNDS)


@pytest.mark.parametrize("form", MATRICES | OTHER_MATRICES)
def test_matrices(tmp_path, form):
    chance = random.Random(form)
    for _ in range(ROUNDS):
        height, width = chance.randint(3, 9), chance.randint(3, 9)
        rows = [chance.choices((0, 1), k=width) for _ in range(height)]
        text = (MATRICES | OTHER_MATRICES)[form](rows)
        found, is_read = readings(tmp_path / "class", text)
        assert all(data.to_array().tolist() == rows for data in found), text
        assert is_read or form in OTHER_MATRICES, text
