"""Every way of writing one table gives the same class."""

import bz2
import gzip
import io
import json
import lzma
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.sparse

import verifier

MATRIX = [[0, 1, 1], [1, 0, 0], [1, 1, 0], [0, 0, 1]]
CONCEPTS = ["ant", "bee", "cat", "doe"]
POINTS = ["wings", "größe", "fur"]
FRAME = pd.DataFrame(MATRIX, index=CONCEPTS, columns=POINTS)


def table(between=" ", zero="0", one="1", *, header=False, names=False, corner="", end="\n"):
    rows = [[(zero, one)[bit] for bit in row] for row in MATRIX]
    if names:
        rows = [[name, *row] for name, row in zip(CONCEPTS, rows, strict=True)]
    if header:
        rows.insert(0, [corner] * names + POINTS)
    return "".join(between.join(row) + end for row in rows)


def saved(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def workbook(*sheets, offset=0):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"s{number}")
        for i, row in enumerate(rows, 1 + offset):
            for j, value in enumerate(row, 1 + offset):
                sheet.cell(i, j, value)
    return saved(book.save)


def read(tmp_path, content, name="class.txt", **flags):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return verifier.read(path, **flags)


BOTH = table(",", header=True, names=True)
NAMELESS = {
    "spaces": table(),
    "commas": table(","),
    "commas and spaces": table(", "),
    "tabs": table("\t"),
    "semicolons": table(";"),
    "bit strings": table(""),
    "no last newline": table().rstrip(),
    "title": "Four animals of the farm\n" + table(","),
    "title as wide as the table": "My small class\n\n" + table(","),
    "title above bit strings": "Four animals\n" + table(""),
    "comments": "# four animals\n% and three points\n" + table(),
    "blank lines": "\n\n" + table(end="\n\n"),
    "trailing separators": table(",", end=",\n"),
    "padded by a spreadsheet": table(";", end=";;\n") + ";;;;\n",
    "crlf": table(",", end="\r\n"),
    "cr": table(",", end="\r"),
    "bom": table(",").encode("utf-8-sig"),
    "utf-16": table("\t").encode("utf-16"),
    "utf-16 without a mark": table("\t").encode("utf-16-le"),
    "utf-16 big-endian without a mark": table("\t").encode("utf-16-be"),
    "floats": table(",", "0.0", "1.0"),
    "decimal commas": table(";", "0,0", "1,0"),
    "savetxt": saved(lambda stream: np.savetxt(stream, MATRIX)),
    "true and false": table(",", "False", "True"),
    "spreadsheet booleans": table(";", "FALSE", "TRUE"),
    "yes and no": table("\t", "no", "yes"),
    "signs": table(" ", "-1", "1"),
    "explicit signs": table(",", "-1", "+1"),
    "crosses": table(",", "", "x"),
    "quoted": table(",", '"0"', '"1"'),
    "python": str(MATRIX),
    "numpy print": str(np.array(MATRIX)),
    "numpy repr": repr(np.array(MATRIX, dtype=np.uint8)),
    "numpy floats": str(np.array(MATRIX, dtype=float)),
    "numpy booleans": repr(np.array(MATRIX, dtype=bool)),
    "mathematica": "{{0, 1, 1}, {1, 0, 0},\n {1, 1, 0}, {0, 0, 1}}",
    "matlab": "A = [0 1 1; 1 0 0; 1 1 0; 0 0 1];",
    "matlab on lines": "[0 1 1\n 1 0 0\n 1 1 0\n 0 0 1]",
    "matlab display": "A =\n\n   0   1   1\n   1   0   0\n   1   1   0\n   0   0   1\n",
    "sage": "[0 1 1]\n[1 0 0]\n[1 1 0]\n[0 0 1]\n",
    "sage call": f"matrix(GF(2), {MATRIX})",
    "latex": "\\begin{pmatrix}\n" + table(" & ", end=" \\\\\n") + "\\end{pmatrix}",
    "latex array": "$\\left(\\begin{array}{rrr}" + table("&", end="\\\\") + "\\end{array}\\right)$",
    "json": json.dumps({"matrix": MATRIX}),
    "json booleans": json.dumps(np.array(MATRIX, dtype=bool).tolist()),
    "npy": saved(lambda stream: np.save(stream, MATRIX)),
    "npz": saved(lambda stream: np.savez_compressed(stream, anything=MATRIX)),
    "sparse npz": saved(lambda s: scipy.sparse.save_npz(s, scipy.sparse.csr_array(MATRIX))),
    "xlsx": workbook(MATRIX),
    "xlsx away from the corner": workbook(MATRIX, offset=2),
    "gz": gzip.compress(table().encode()),
    "bz2": bz2.compress(table().encode()),
    "xz": lzma.compress(table().encode()),
}
WITH_BOTH = {
    "csv": BOTH,
    "named corner": table("\t", header=True, names=True, corner="animal"),
    "title": "Animals,,,\n,,,\n" + BOTH,
    "windows-1252": BOTH.encode("cp1252"),
    "excel's hint": "sep=;\n" + table(";", header=True, names=True),
    "crosses": table(";", "", "X", header=True, names=True),
    "pandas": FRAME.to_csv(),
    "pandas print": FRAME.to_string(),
    "pandas json": FRAME.to_json(orient="split"),
    "pandas excel": saved(FRAME.to_excel),
    "r csv": '"","wings","größe","fur"\n"ant",0,1,1\n"bee",1,0,0\n"cat",1,1,0\n"doe",0,0,1\n',
    "r table": '"wings" "größe" "fur"\n"ant" 0 1 1\n"bee" 1 0 0\n"cat" 1 1 0\n"doe" 0 0 1\n',
    "latex tabular": "\\begin{tabular}{l|ccc}\n"
    + table(" & ", header=True, names=True, end=" \\\\ \\hline\n")
    + "\\end{tabular}",
}
DEFAULT_EXPORTS = {
    "pandas": pd.DataFrame(MATRIX).to_csv(),
    "pandas without header": pd.DataFrame(MATRIX).to_csv(header=False),
    "pandas excel": saved(pd.DataFrame(MATRIX).to_excel),
    "pandas print": pd.DataFrame(MATRIX).to_string(),
    "r csv": '"","V1","V2","V3"\n"1",0,1,1\n"2",1,0,0\n"3",1,1,0\n"4",0,0,1\n',
    "r csv2": '"";"V1";"V2";"V3"\n"1";0;1;1\n"2";1;0;0\n"3";1;1;0\n"4";0;0;1\n',
    "r table": '"V1" "V2" "V3"\n"1" 0 1 1\n"2" 1 0 0\n"3" 1 1 0\n"4" 0 0 1\n',
    "r print": "     [,1] [,2] [,3]\n[1,] 0 1 1\n[2,] 1 0 0\n[3,] 1 1 0\n[4,] 0 0 1\n",
}


@pytest.mark.parametrize("form", NAMELESS)
def test_a_table_without_names(tmp_path, form):
    data = read(tmp_path, NAMELESS[form])
    assert data.to_array().tolist() == MATRIX
    assert (data.concept_names, data.point_names) == (None, None)


@pytest.mark.parametrize("form", WITH_BOTH)
def test_a_table_with_header_and_names(tmp_path, form):
    data = read(tmp_path, WITH_BOTH[form])
    assert data.to_array().tolist() == MATRIX
    assert (list(data.concept_names), list(data.point_names)) == (CONCEPTS, POINTS)


@pytest.mark.parametrize("form", DEFAULT_EXPORTS)
def test_numbers_that_label_rows_and_columns_are_not_cells(tmp_path, form):
    assert read(tmp_path, DEFAULT_EXPORTS[form]).to_array().tolist() == MATRIX


@pytest.mark.parametrize("between", [" ", ",", "\t", ";"])
@pytest.mark.parametrize("header", [False, True])
def test_header_or_names_alone(tmp_path, between, header):
    data = read(tmp_path, table(between, header=header, names=not header))
    assert data.to_array().tolist() == MATRIX
    assert (data.concept_names, data.point_names) == (
        (None, POINTS) if header else (CONCEPTS, None)
    )


def test_a_header_that_counts_the_columns(tmp_path):
    wide = pd.DataFrame(MATRIX).T
    assert read(tmp_path, wide.to_csv(index=False)).to_array().tolist() == wide.values.tolist()
    # With three columns, it is as likely a row with a slip.
    with pytest.raises(verifier.InputError, match="pass --header"):
        read(tmp_path, pd.DataFrame(MATRIX).to_csv(index=False))


def test_flags_decide_what_the_content_cannot(tmp_path):
    text = "0,1\n1,1\n1,0\n"
    assert read(tmp_path, text).to_array().tolist() == [[0, 1], [1, 1], [1, 0]]
    assert read(tmp_path, text, header=True).to_array().tolist() == [[1, 1], [1, 0]]
    assert read(tmp_path, text, names=True).to_array().tolist() == [[1], [1], [0]]


def test_one_of_several_sheets_or_arrays_must_be_selected(tmp_path):
    arrays = saved(lambda stream: np.savez(stream, s0=[[1]], s1=MATRIX))
    for content in (workbook([[1]], MATRIX), arrays):
        with pytest.raises(verifier.InputError, match="--select: 's0', 's1'"):
            read(tmp_path, content)
        assert read(tmp_path, content, select="s1").to_array().tolist() == MATRIX


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(BOTH.encode()))))
    assert cli("ldim", "-").out.startswith(
        "standard input: 0/1 matrix with header and name column, "
        "4 concepts (4 distinct) × 3 points\n"
    )


@pytest.mark.parametrize(
    "data",
    [
        MATRIX,
        tuple(map(tuple, MATRIX)),
        np.array(MATRIX, dtype=bool),
        2 * np.array(MATRIX) - 1,
        scipy.sparse.coo_matrix(MATRIX),
        scipy.sparse.csc_array(MATRIX),
        FRAME,
        FRAME.astype("boolean"),
    ],
    ids=lambda data: type(data).__name__,
)
def test_python_objects(data):
    assert verifier.read(data).to_array().tolist() == MATRIX


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([[0, 2]], "row 0, column 1 .* found 2"),
        ([[0, 1], [1]], "differ in length"),
        ([[0, -1, 1]], "found -1"),
        ([[0, float("nan")]], "found nan"),
        ([["0", "yes"]], "found 'yes'"),
        ([0, 1], "1 dimensions"),
        ([[]], "needs a concept and a point"),
        (pd.DataFrame([[1, None]], dtype="boolean"), "found None"),
        (scipy.sparse.coo_array(([1, 1], ([0, 0], [0, 0]))), "found 2"),
        (np.ma.array([[0, 1]], mask=[[0, 1]]), "masked"),
    ],
)
def test_bad_python_objects(data, cause):
    with pytest.raises(verifier.InputError, match=cause):
        verifier.read(data)
