"""A table as text: delimited, in bit strings, or pasted from a program."""

from verifier.concept_class import ConceptClass
from verifier.formats import pasted
from verifier.formats.delimited import comment_rows, find_delimiter, rows_of
from verifier.formats.options import ReadOptions
from verifier.formats.source import Source
from verifier.formats.table import read_table


def read(source: Source, options: ReadOptions) -> ConceptClass:
    if pasted.recognises(source):
        return read_table(pasted.rows_of(source), options, "pasted matrix")
    delimiter = find_delimiter(source)
    comments = list(comment_rows(source, delimiter))
    rows = list(rows_of(source, delimiter))
    return read_table(rows, options, "0/1 matrix", comments, spaces_part_cells=delimiter == " ")
