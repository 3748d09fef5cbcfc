"""Matrices pasted from Python, Sage, Mathematica, MATLAB or LaTeX."""

import re
from collections.abc import Iterator
from itertools import islice

from verifier.formats.delimited import Row
from verifier.formats.source import ParseError, Source, quoted

_LATEX_BEGIN = re.compile(
    r"\\begin\{(?:\w*matrix\*?|(array|tabular))\}(?:\[\w*\])?(?(1)\s*\{(?:[^{}]|\{[^{}]*\})*+\})"
)
_LATEX_NOISE = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|phantom\{[^}]*\}|[,;!])|[${}]")
# What may stand before the bracket: `A =`, `matrix(GF(2),`, `Out[1]=` and the like.
_OPENING = re.compile(
    r"(?:(?:Out|In) ?\[\d+\][:=]+)?(?:[\w.: ]*=)?\s*(?:[\w.]+\((?:[\w(), "
    r"]*,)?\s*)?(?=\[(?!,|\d+,\])|\{\s*(?:\{|$))"
)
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


def rows_of(source: Source) -> list[Row]:
    lines = list(source.data_lines())
    if any(_LATEX_BEGIN.search(line) for _, line in lines):
        return _latex_rows(lines)
    start, opening = next(
        (i, m) for i, (_, line) in enumerate(lines) if (m := _starts_brackets(line))
    )
    for number, line in lines[:start]:
        if not any(map(str.isalpha, line)):
            raise ParseError(number, "this line is not inside the brackets that follow")
    return list(
        _bracketed_rows([(lines[start][0], lines[start][1][opening.end() :]), *lines[start + 1 :]])
    )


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
