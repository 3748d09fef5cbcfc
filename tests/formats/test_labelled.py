"""Reading cells that are not bits."""

import re
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import verifier

ROWS = [[(h * x + h // 3) % 3 for x in range(5)] for h in range(9)]


def cells(data):
    return data.to_array().tolist()


def read_text(tmp_path, text, **flags):
    (path := tmp_path / "table").write_text(text)
    return verifier.read(path, **flags)


FRAMES = {
    "labels": (pd.DataFrame(ROWS), {"labels": True}),
    "words": (pd.DataFrame(ROWS).map(["red", "dark green", "blue"].__getitem__), {"labels": True}),
    "holes": (pd.DataFrame(ROWS).replace(2, np.nan), {"partial": True}),
    "both": (pd.DataFrame(ROWS).replace({1: 7, 2: np.nan}), {"labels": True, "partial": True}),
    "numbers": (pd.DataFrame(ROWS) / 10, {"margin": "1/20"}),
}


@pytest.mark.parametrize("index", [False, True, "names"])
@pytest.mark.parametrize("header", [False, True, "names"])
@pytest.mark.parametrize("kind", FRAMES)
def test_a_saved_frame_reads_the_same_or_is_asked_about(tmp_path, kind, header, index):
    frame, flags = FRAMES[kind]
    frame = frame.rename(columns="x{}".format) if header == "names" else frame
    frame = frame.rename(index="h{}".format) if index == "names" else frame
    expected, layout = cells(verifier.read(frame, **flags)), {"header": bool(header)}
    for separator in ",;\t":
        text = frame.to_csv(sep=separator, header=bool(header), index=bool(index))
        assert cells(read_text(tmp_path, text, **flags, **layout, names=bool(index))) == expected
        try:
            assert cells(read_text(tmp_path, text, **flags)) == expected
        except verifier.InputError as error:  # only bare numbers may be names or cells
            assert (header is True) != (index is True) and re.search("--header|--names", str(error))


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("01*\n1?0\n", {"partial": True}, [["0", "1", None], ["1", None, "0"]]),
        ("y,,n\nNA,n,\n", {"partial": True}, [["1", None, "0"], [None, "0", None]]),
        ("1,-1\nnan,1\n", {"partial": True}, [["1", "0"], [None, "1"]]),
        ("0 1 2\n0 2 1\n1 0 2\n", {"labels": True}, [[*"012"], [*"021"], [*"102"]]),
        ("1.0,2\n1,2.00\n01,2\n", {"labels": True}, [["1", "2"], ["1", "2"], ["01", "2"]]),
        ("a,?\n?,a\n", {"labels": True}, [["a", "?"], ["?", "a"]]),
        ("[[0, 2], [2, 1], [1, 0]]", {"labels": True}, [["0", "2"], ["2", "1"], ["1", "0"]]),
        ("{{0, 2}, {2, 1}, {1, 0}}", {"labels": True}, [["0", "2"], ["2", "1"], ["1", "0"]]),
        ('{"rows": [["a", null]]}', {"labels": True, "partial": True}, [["a", None]]),
        ("[[1, None], [0.5, 2]]", {"margin": 1, "partial": True}, [["1", None], ["1/2", "2"]]),
        ("0,7;1e-1\n1/3;2\n", {"margin": 1}, [["7/10", "1/10"], ["1/3", "2"]]),
        (
            ",90,\n66,10,25\n",
            {"margin": 1, "partial": True},
            [[None, "90", None], ["66", "10", "25"]],
        ),
        ("1.000000000000000056e-01 2.999999999999999889e-01\n", {"margin": 1}, [["1/10", "3/10"]]),
        ("011\n110\n", {"margin": 1}, [[*"011"], [*"110"]]),
        ('"a" "b"\n"1" 0.5 2\n"2" 1 3\n', {"margin": 1}, [["1/2", "2"], ["1", "3"]]),
        ("| p | q |\n|--|--|\n| a | b |\n", {"labels": True, "names": False}, [["a", "b"]]),
    ],
)
def test_files(tmp_path, text, flags, expected):
    assert cells(read_text(tmp_path, text, **flags)) == expected


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("12\n32\n34\n", {"labels": True}, "one cell or a row"),
        ("a,b\nc,d\n", {"labels": True}, "a row or a header"),
        ("2,1\n1,\n2,0\n", {"labels": True}, "line 2, column 2.*empty cell.*--partial"),
        ("0 1\n2 *\n1 2\n", {"partial": True}, "line 2, column 1.*--labels"),
        ("0 1\n1\n1 2\n", {"labels": True}, "line 2: 1 cells"),
        ("0.5 1\n0.2 x\n", {"margin": 1}, "expected a number"),
        ("1,250;3\n4;900\n", {"margin": 1}, "decimals or thousands"),
        ("1e999999 1\n2 3\n", {"margin": 1}, "expected a number"),
        ("a b # one\nb a # two\n", {"labels": True}, "another kind of separator"),
        ("a,b\n#,a\nb,a\n", {"labels": True}, "a comment or a row"),
        ("[[1, 2], [2, None], [1, 2]]", {"labels": True, "partial": True}, "a label, or undefined"),
        ("1,abstain\n2,1\n1,2\n", {"labels": True}, "a row or a header"),
        ("Survey,,\nx,y,z\n1,2,1\n", {"labels": True, "partial": True}, "a title or a row"),
        ("x,y,z\ncm,kg,s\n1,2,1\n", {"labels": True, "header": True}, "a second header"),
        (",0.3,0.7\n0.1,0.2,0.9\n0.5,0.1,0.4\n", {"margin": 1, "partial": True}, "row or a header"),
        (",1,0\n0,1,0\n1,0,1\n", {"partial": True}, "a row or a header"),
        ("100\n110\n101\n", {"margin": 1}, "one cell or a row"),
        ("A,B,C\nA,A,A\nA,B,A\nB,A,A\n", {"labels": True}, "a row or a header"),
        ("2019,2020,2021\n0.1,0.2,0.3\n0.4,0.1,0.9\n", {"margin": 1}, "a row or a header"),
        ("red,blue\nblue,red\nred,red\n#1,green\n", {"labels": True}, "a comment or a row"),
        ("sample,a\n7,0.1\n3,0.5\n9,0.9\n", {"margin": 1}, "may hold names"),
        ("left,y,n\nright,?,y\nleft,n,n\n", {"partial": True}, "may hold names"),
        ("p edge 2 1\ne 1 2\n", {"labels": True}, "--labels does not apply"),
        ("0 1\n", {"labels": True, "margin": 1}, "either labels or numbers"),
        ("0 1\n", {"margin": 0}, "above 0"),
        ("0 1\n", {"partial": True, "closed": True}, "--closed does not apply"),
    ],
)
def test_refusals(tmp_path, text, flags, cause):
    with pytest.raises(verifier.InputError, match=cause):
        read_text(tmp_path, text, **flags)


@pytest.mark.parametrize(
    ("cell", "flag"), [("2", "--labels"), ("NA", "--partial"), ("0.7", "--margin G")]
)
def test_the_error_names_the_flag_that_reads_the_cell(tmp_path, cell, flag):
    rows = [["0", "1", "1", "0"], ["1", "0", cell, "0"], ["1", "1", "0", "0"], ["0", "0", "0", "1"]]
    for read in (
        lambda: verifier.read(rows),
        lambda: read_text(tmp_path, "\n".join(map(" ".join, rows))),
    ):
        with pytest.raises(verifier.InputError, match=f"pass {flag} for 4 concepts on 4 points"):
            read()


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("0 1 2\n0 2 1\n1 0 2\n1 2 0\n2 0 1\n2 1 0\n", "--labels"),
        ("0 0 0 0\n0 1 2 3\n0 2 0 2\n0 3 2 1\n", "--labels"),
        ("red,red,blue\nblue,red,red\nred,blue,blue\n", "--labels"),
        ("left,y,n,?\nright,?,y,y\nleft,n,n,y\nright,y,y,n\n", "--labels --partial"),
        ("name,a,b,c\nh1,A,A,B\nh2,B,C,NA\nh3,C,A,B\n", "--labels --partial"),
    ],
)
def test_so_does_the_error_for_a_table_that_is_far_from_bits(tmp_path, text, flags):
    with pytest.raises(verifier.InputError, match=f"(pass|or) {flags} for"):
        read_text(tmp_path, text)


@pytest.mark.parametrize("flags", [{"margin": 1}, {"labels": True}])
def test_a_hole_in_the_corner_never_costs_a_row_or_a_column(tmp_path, flags):
    rng = np.random.default_rng(0)
    for _ in range(150):
        rows = rng.integers(rng.choice([3, 100]), size=rng.integers(2, 6, 2)).astype(str)
        rows[0, 0] = ""
        with suppress(verifier.InputError):
            data = read_text(tmp_path, "\n".join(map(",".join, rows)), partial=True, **flags)
            assert (data.rows, data.points) == rows.shape


def test_python_values():
    tenths = [["1/10", "7/10"]]
    assert cells(verifier.read(np.array([[0.1, 0.7]], np.float32), margin=1)) == tenths
    assert (
        cells(verifier.read(pd.DataFrame({"a": np.float32([0.1]), "b": [0.7]}), margin=1)) == tenths
    )
    assert cells(verifier.read([[Fraction(1, 10), "0.7"]], margin=1)) == tenths
    assert cells(verifier.read(np.ma.masked_equal([[1, 9]], 9), partial=True)) == [["1", None]]
    assert cells(verifier.read(pd.DataFrame([[pd.NA, True]]), partial=True)) == [[None, "1"]]
    assert cells(verifier.read([[(1, 2), "x"]], labels=True)) == [["(1,2)", "x"]]


@pytest.mark.parametrize(
    "data", [[[object()]], [{1, 2}], [1, 2], [[[1]]], [], ["0.5"], [[None]], {"a": [1]}, 3]
)
def test_what_is_no_table_of_labels_is_refused(data):
    with pytest.raises(verifier.InputError):
        verifier.read(data, labels=True)


def test_define():
    def made(rule, **flags):
        return cells(verifier.define(range(2), range(2), rule, **flags))

    assert made(lambda a, x: a + x, labels=True) == [["0", "1"], ["1", "2"]]
    assert made(lambda a, x: None if a == x else a > x, partial=True) == [[None, "0"], ["1", None]]
    assert made(lambda a, x: a / 4 - x, margin=0.1) == [["0", "-1"], ["1/4", "-3/4"]]
    for flags in ({"labels": True}, {"margin": 1}, {}):
        with pytest.raises(verifier.InputError, match=r"returned None.*partial"):
            made(lambda a, x: None, **flags)
    with pytest.raises(verifier.InputError, match="returned 2"):
        made(lambda a, x: a + x, partial=True)
