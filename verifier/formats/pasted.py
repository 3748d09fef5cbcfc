"""Matrices pasted from Python, Sage, Mathematica, MATLAB or LaTeX."""

import re
from collections.abc import Iterator
from itertools import islice

from verifier.concept_class import ConceptClass
from verifier.formats import table
from verifier.formats.delimited import Row
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.formats.source import ParseError, Source, described, quoted
from verifier.words import counted

_LATEX_BEGIN = re.compile(
    r"\\begin\{(?:\w*matrix\*?|(array|tabular))\}(?:\[\w*\])?(?(1)\s*\{(?:[^{}]|\{[^{}]*\})*+\})"
)
_LATEX_NOISE = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|phantom\{[^}]*\}|[,;!])|[${}]")
# What may stand before the bracket: `A =`, `matrix(GF(2),`, `Out[1]=` and the like.
_OPENING = re.compile(
    r"(?:(?:Out|In) ?\[\d+\][:=]+)?(?:[\w.: ]*=)?\s*(?:[\w.]+\((?:[\w(), "
    r"]*,)?\s*)?(?=\[(?!,|\d+,\])|\{\s*(?:\{|$))"
)
_BRACED_ROW = re.compile(r"\{[^{}]*\}[,;]?")
_SIZE = re.compile(r"(?<=[(,]) *([0-9]{1,9}) *(?=,)")
_REARRANGED = re.compile(r"[Tt]ranspose(?=[(\[]|$)|(?<=[)\]])\.(?:T\b|t\(|reshape)")
_TOKEN = re.compile(r"[\[\]{}();]|[^\s,\[\]{}();]+|,\s*,")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}


def recognises(source: Source) -> bool:
    head = [line for _, line in islice(source.data_lines(), 20)]
    return any(_LATEX_BEGIN.search(line) or _starts_brackets(line) for line in head)


def _starts_brackets(line: str) -> re.Match[str] | None:
    opening = _OPENING.match(line[:500])
    # A row of names may start with a bracket too, but not with a bit or another bracket in it.
    inside = line[opening.end() + 1 :].lstrip() if opening else "?"
    return opening if re.match(r"$|[\[{(]|[-+]?[0-9]|(?i:true|false)", inside) else None


def read_any_table(source: Source, options: ReadOptions) -> ConceptClass:
    """A table in brackets, in LaTeX, or as plain rows of cells."""
    first = next((line for _, line in source.data_lines()), "")
    is_pasted = recognises(source) or _BRACED_ROW.fullmatch(first)
    return table.read(grid_of(source) if is_pasted else Grid.of_text(source), options)


def grid_of(source: Source) -> Grid:
    lines = list(source.data_lines())
    if any(_LATEX_BEGIN.search(line) for _, line in lines):
        return Grid.of_rows(_latex_rows(lines), "pasted matrix")
    openings = (
        (i, match) for i, (_, line) in enumerate(lines) if (match := _starts_brackets(line))
    )
    start, opening = next(openings, (0, None))
    for number, line in lines[:start]:
        if not any(map(str.isalpha, line)):
            raise ParseError(number, "this line is not inside the brackets that follow")
    for number, line in lines:
        if change := _REARRANGED.search(line):
            raise ParseError(number, f"{quoted(change[0])} rearranges the matrix: paste the result")
    number, line = lines[start]
    call = opening[0] if opening else ""
    rows = list(_bracketed_rows([(number, line[len(call) :]), *lines[start + 1 :]]))
    while start and lines[start - 1][1].endswith((",", "(")):  # the call began further up
        start -= 1
        call = lines[start][1] + call
    kind = described("pasted matrix", (), [counted(start, "line") + " above it"] if start else [])
    return Grid.of_rows(_in_stated_shape(rows, call, number), kind)


def _in_stated_shape(rows: list[Row], call: str, line: int) -> list[Row]:
    """Magma and Sage take the numbers of rows and columns, and then all cells in one list."""
    sizes = [int(size) for size in _SIZE.findall(call)]
    if not sizes or (sizes[0] == len(rows) and sizes[1:] in ([], [len(rows[0][1])])):
        return rows
    cells = [cell for _, row in rows for cell in row]
    height = sizes[0]
    width = sizes[1] if sizes[1:] else len(cells) // max(height, 1)
    if len(sizes) > 2 or not cells or height * width != len(cells):
        raise ParseError(line, f"the sizes before the bracket do not fit its {len(cells)} cells")
    return [(line, cells[start : start + width]) for start in range(0, len(cells), width)]


def _bracketed_rows(lines: list[tuple[int, str]]) -> Iterator[Row]:
    """A row ends at a closing bracket or a semicolon, or at the line's end inside one bracket."""
    open_brackets: list[str] = []
    cells: list[str] = []
    nested = finished = False
    rows_in_group = 0
    for number, line in lines:
        for match in _TOKEN.finditer(line):
            token = match[0]
            if not open_brackets and token not in "[{":
                # After the end: `)`, `;`, `dtype=int`, `// MatrixForm`. Never more data.
                if token[0] in "+-0123456789'":
                    raise ParseError(
                        number, f"{quoted(token)} is outside the brackets", match.start() + 1
                    )
            elif token in _CLOSERS:
                if finished or cells or len(open_brackets) == 2:
                    raise ParseError(
                        number, "expected one matrix, two brackets deep at most", match.start() + 1
                    )
                nested |= bool(open_brackets)
                open_brackets.append(token)
            elif token in "]});":
                if token != ";" and token != _CLOSERS[open_brackets.pop()]:
                    raise ParseError(
                        number, f"{token} does not match its opening bracket", match.start() + 1
                    )
                if cells or (token != ";" and len(open_brackets) == 1):
                    yield number, cells or ["[]"]
                    cells, rows_in_group = [], rows_in_group + 1
                if not open_brackets:
                    finished, rows_in_group = nested or rows_in_group > 1, 0
            else:
                cells.append("" if token[0] == "," else token)
        if cells and not nested:
            yield number, cells
            cells, rows_in_group = [], rows_in_group + 1
    if open_brackets:
        raise ParseError(lines[-1][0], f"the file ends before {open_brackets[-1]} is closed")


def _latex_rows(lines: list[tuple[int, str]]) -> list[Row]:
    rows: list[Row] = []
    pending, inside, begun = "", False, False
    for number, whole in lines:
        line = re.sub(r"(?<!\\)%.*", "", whole)
        if begin := _LATEX_BEGIN.search(line):
            if begun or _LATEX_BEGIN.search(line, begin.end()):
                raise ParseError(number, "a second matrix begins here")
            line, inside, begun = line[begin.end() :], True, True
        if inside:
            line, end, _ = line.partition("\\end{")
            *complete, pending = re.split(
                r"\\\\(?:\[[^\]]*\])?|\\cr\b", f"{pending} {line}" + ("\\\\" if end else "")
            )
            cleaned = (_LATEX_NOISE.sub("", row).strip() for row in complete)
            rows += [(number, [cell.strip() for cell in row.split("&")]) for row in cleaned if row]
            inside = not end
    if inside:
        raise ParseError(lines[-1][0], "the file ends before \\end")
    return rows
