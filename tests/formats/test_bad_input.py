"""Bad files get one line that says where and why; no file gets a traceback or a misreading."""

import gzip
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import verifier
from formats.test_detection import READ
from formats.test_graph_readers import FORMS
from formats.test_table_reader import NAMELESS, WITH_BOTH
from verifier.formats.writers import WRITERS
from verifier.model.concept_class import from_dense

BAD = Path(__file__).parent / "bad"
MESSAGES = BAD.with_name("bad_messages.txt").read_text(encoding="utf-8").splitlines()
GRAPH_FORMATS = {"edges", "dimacs", "graph6", "sparse6", "graphml", "gml"}
seeded = settings(derandomize=True, database=None, deadline=None)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("files")


@pytest.mark.parametrize("path", sorted(BAD.iterdir()), ids=lambda path: path.name)
def test_each_bad_file_gets_its_message(cli, path):
    (message,) = (line for line in MESSAGES if line.startswith((f"{path.name},", f"{path.name}:")))
    output = cli("convert", path, "--to", "matrix")
    assert (output.code, output.out, output.err.count("\n")) == (2, "", 1)
    assert output.err.startswith(f"verifier: {BAD}/{message}")


def test_content_that_expands_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("verifier.runtime.files.MAX_BYTES", 10_000)
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(b"0 1\n" * 5_000))
    with pytest.raises(verifier.InputError, match="exceeds the limit of 10,000 bytes"):
        verifier.read(tmp_path / "bomb.gz")


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", "[" * 10**5), ("a.json", '{"a":' * 10**5), ("a.gml", "graph [ " + "a [ " * 10**5)],
    ids=["pasted", "json", "gml"],
)
def test_deep_nesting_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(verifier.InputError, match="deep"):
        verifier.read(tmp_path / name)


def matrices(sides=(1, 6)):
    return st.integers(*sides).flatmap(
        lambda width: st.lists(
            st.lists(st.integers(0, 1), min_size=width, max_size=width),
            min_size=sides[0],
            max_size=sides[1],
        )
    )


def ones_by_name(data):
    concepts, points = data.concept_names or range(data.rows), data.point_names
    return {(str(concepts[i]), points[j]) for i, j in np.argwhere(data.to_array())}


@pytest.mark.parametrize("format", WRITERS)
@settings(seeded, max_examples=60)
@given(matrix=matrices())
def test_writing_then_reading_is_the_identity(folder, format, matrix):
    matrix = np.array(matrix)
    if format in GRAPH_FORMATS:
        square = matrix[: min(matrix.shape), : min(matrix.shape)]
        matrix = np.triu(square | square.T, format == "graph6")
        matrix |= matrix.T
    try:
        content = verifier.convert(matrix, format)
    except verifier.InputError:
        assert format in ("sets", "edges")
        assert not matrix.any(axis=0).all()
        return
    (folder / "class").write_bytes(content)
    data = verifier.read(folder / "class")
    assert (data.rows, data.points) == matrix.shape
    if format in ("sets", "edges"):  # these number points by first appearance
        assert ones_by_name(data) == {(str(i), str(j)) for i, j in np.argwhere(matrix)}
    else:
        assert data.to_array().tolist() == matrix.tolist()


@pytest.mark.slow
@pytest.mark.parametrize("format", ["csv", "tsv", "json", "cxt"])
@settings(seeded, max_examples=150)
@given(matrix=matrices((1, 3)), data=st.data())
def test_any_names_survive_writing(folder, format, matrix, data):
    name = st.text("ab01 ,;\"'=+-#%{[\\é", min_size=1, max_size=4).filter(lambda s: s == s.strip())
    concepts, points = (
        data.draw(st.lists(name, min_size=size, max_size=size, unique=True))
        for size in np.shape(matrix)
    )
    named = from_dense(matrix, concept_names=concepts, point_names=points)
    (folder / "class").write_bytes(verifier.convert(named, format))
    again = verifier.read(folder / "class")
    assert again.to_array().tolist() == matrix
    assert (list(again.concept_names), list(again.point_names)) == (concepts, points)


@pytest.mark.slow
@settings(seeded, max_examples=500)
@given(
    matrix=matrices((3, 6)),
    between=st.sampled_from([" ", ",", "\t", ";", ""]),
    slip=st.sampled_from(["2", "7", "?", "0.5", "NA", "o", ""]),
    data=st.data(),
)
def test_one_bad_cell_is_never_read_past(folder, matrix, between, slip, data):
    row = data.draw(st.sampled_from(matrix))
    row[data.draw(st.integers(0, len(row) - 1))] = slip
    assume(matrix[0] != ["", 0, 1])  # the header that pandas writes
    (folder / "class").write_text("".join(between.join(map(str, row)) + "\n" for row in matrix))
    with pytest.raises(verifier.InputError, match="line"):
        verifier.read(folder / "class")


SAMPLES = [
    content.encode() if isinstance(content, str) else content
    for forms in (NAMELESS, WITH_BOTH, FORMS)
    for content in forms.values()
] + [text.encode() for text in READ]
EDITS = st.tuples(
    st.floats(0, 1),
    st.integers(0, 6),
    st.binary(max_size=2) | st.text('012x,;"[]{}&\\ \t\n-.e#', max_size=3).map(str.encode),
)


@pytest.mark.slow
@settings(seeded, max_examples=1500)
@given(content=st.sampled_from(SAMPLES), edits=st.lists(EDITS, min_size=1, max_size=4))
def test_a_mutated_file_gives_a_class_or_a_clean_error(folder, content, edits):
    for place, removed, added in edits:
        start = int(place * len(content))
        content = content[:start] + added + content[start + removed :]
    (folder / "class").write_bytes(content)
    try:
        data = verifier.read(folder / "class")
    except verifier.InputError as error:
        assert str(error).startswith(str(folder / "class"))
    else:
        assert len(data.concept_names or range(data.rows)) == data.rows > 0
        assert len(data.point_names or range(data.points)) == data.points > 0
