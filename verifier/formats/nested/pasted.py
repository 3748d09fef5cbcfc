"""Matrices and set systems in brackets, as Python, Sage, GAP, Mathematica, MATLAB, R and LaTeX
write them: whether a text is one, and what stands around its brackets.
"""

import re
from dataclasses import replace
from itertools import islice

from verifier.formats.delimited import OPENING_ROWS, SAMPLE_LINES
from verifier.formats.graphs.adjacency_lists import has_colons
from verifier.formats.grid import Grid
from verifier.formats.heading import require_sizes
from verifier.formats.nested import brackets, latex, lists
from verifier.formats.nested.innermost import lists_in
from verifier.formats.options import ReadOptions
from verifier.formats.set_systems.lines import Lines
from verifier.formats.source import ParseError, Source, quoted
from verifier.formats.tables import reading as table
from verifier.model.concept_class import ConceptClass

_PROMPT = re.compile(r"(?m)^(?:(?:Out|In) ?\[\d+\][:=]+|(?:gap|julia|>*)> |sage: )")
_TYPED_NUMBER = re.compile(r"np\.(?:u?int|float|str_)\w*\(([^()]*)\)|np\.(True|False)_|\b(\d+)L\b")
# Before the first bracket there may be a name, as in `A =`, or a call, as in `matrix(GF(2),`.
_OPENING = re.compile(r'(|[^,;\t"]*?(?:=|:|<-|[(\[]|\w\(.*?,))\s*(?=[\[{∅]|c?\(|set\(\))')
_SURELY_A_MATRIX = re.compile(r"\[(?!\d+,\])\s*(?:$|[\[{(#%]|[-+]?\d|(?i:true|false))|\{\s*(\{|$)")
_CELL_OUTSIDE = re.compile(r'[)\]}][ \t,;|]*[-+\w."]++(?![\w ]*[:=<(\[{])')
_SIDE_BY_SIDE = re.compile(r"[(\[][^()\[\]]*[)\]][\s,;]*[(\[].*[)\]]|\{[^{}]*\}[\s;]+\{[^{}]*\}")
_A_SET_TO_A_LINE = re.compile(r"(?:\{[-\w, \t]*+\}[,;]?(?:\n|$)){2,}+")
_SIZES = re.compile(r"(?:[vn] *:?=)?\W*+[0-9][\W0-9]*")  # numbers, and no words
_REARRANGED = re.compile(
    r"(?im)(?:transpose\w*|reshape|complement|cbind|column_\w+|hcat|\bt|\bdual\w*)(?=[(\[])"
    r"|transpose$|(?<=[)\]])\.T\b|\bmatrix\(\s*c\(|\bdim\s*="  # R fills a matrix by columns
)


def recognises(source: Source, format: str | None) -> bool:
    if format in ("sets", "edges"):  # then [1] may well be the name of a point
        return _start(source, may_be_matrix=False) is not None and not _is_latex_table(source)
    is_pasted = _is_latex_table(source) or _start(source) is not None
    return is_pasted and (format is not None or not has_colons(source))


def _is_latex_table(source: Source) -> bool:
    return any(latex.BEGIN.search(line) for _, line in islice(source.data_lines(), OPENING_ROWS))


def _plain(text: str, source: Source) -> str:
    """With the same lines, but without prompts, types and markup."""
    if "\\{" in source.text or "\\lbrace" in source.text:
        text = latex.plain(text).replace("&", " ")
    if "np." in text or "L" in text:
        text = _TYPED_NUMBER.sub(r"\1\2\3", text)
    return _PROMPT.sub("", text)


def _start(source: Source, *, may_be_matrix: bool = True) -> int | None:
    """The line on which the brackets begin."""
    sample = list(islice(source.data_lines(), SAMPLE_LINES))
    shortened = (line if len(line) < 1000 else line[:500] + line[-1] for _, line in sample)
    text = re.sub(r"[ \t](?:[#%][ \t]|//).*", "", _plain("\n".join(shortened), source))
    lines = list(map(str.strip, text.split("\n")))
    openings = {i: m for i, line in enumerate(lines[:OPENING_ROWS]) if (m := _OPENING.match(line))}
    for start, opening in openings.items():
        is_matrix = _SURELY_A_MATRIX.match(lines[start], opening.end()) and opening[1][-1:] != ":"
        is_announced = bool(opening[1]) or "".join(lines[:start]).endswith((":", "=", "(", ","))
        are_lists = start == min(openings) and _are_lists(lines, start, is_announced)
        if are_lists or (is_matrix and may_be_matrix):
            while start and lines[start - 1].endswith((",", "(")) and "(" in "".join(lines[:start]):
                start -= 1  # a call began further up
            return sample[start][0]
    return None


def _are_lists(lines: list[str], start: int, is_announced: bool) -> bool:
    """They are not if the brackets only belong to the names in a table, or of edges or sets."""
    rest = list(filter(None, lines[start:]))
    if any(lines[:start]) and not (is_announced or re.sub(r"\W", "", "".join(rest)).isdigit()):
        return False  # the lines above may be sets without braces
    if sum(map(rest[0].count, "[{(")) > sum(map(rest[0].count, "]})")):
        return not _CELL_OUTSIDE.search(rest[0])
    are_names = len(rest) > 1 and any(map(_SIDE_BY_SIDE.fullmatch, rest)) and rest[0][-1] != ","
    have_brackets = all(re.search(r"[\[\]{}()∅]", line) for line in rest)
    return have_brackets and not (are_names or any(map(_CELL_OUTSIDE.search, rest)))


def read(source: Source, options: ReadOptions) -> ConceptClass:
    options.refuse("text in brackets", "select", "columns")
    if _is_latex_table(source):
        return table.read(Grid.of_rows(latex.rows_of(source), "pasted matrix"), options)
    if _A_SET_TO_A_LINE.fullmatch(source.text):  # as `convert` writes; it needs no tree
        return lists.read(lists.Lists(Lines(source).rows, None, "{", False), options, source)
    start = _start(source) or 1
    opening = islice(source.data_lines(), OPENING_ROWS)
    above = [(number, _plain(line, source)) for number, line in opening if number < start]
    sizes = [(n, re.findall("[0-9]{1,9}", line)) for n, line in above if _SIZES.fullmatch(line)]
    text = _plain("".join(source.blocks(start)), source).replace("∅", "{}").rstrip()
    calls = " ".join(line for _, line in above if line.endswith(("(", "[")))
    code = calls + " " + re.sub(r"[#%].*|[-\d, ]{9,}", "", text)
    if change := _REARRANGED.search(code):
        raise ParseError(start, f"{quoted(change[0])} rearranges the matrix: paste the result")
    if options.format is None and re.search(r"(?i)(?<!hyper)graph\w*[(\[]", code):
        options = replace(options, format="matrix")  # the pairs of a graph are not its concepts
    found = lists_in(brackets.parse(text, start, source.tick))
    data = lists.read(found._replace(titles=len(above)), options, source)
    require_sizes(sizes, data.rows, data.points)
    return data
