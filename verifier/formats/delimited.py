"""Cutting lines of text into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from verifier.formats.source import ParseError, Source

Row = tuple[int, list[str]]  # a line number and its cells

SAMPLE_LINES = 1000
OPENING_ROWS = 20  # where a title or a header may stand
ENOUGH_LINES = 3  # for a pattern in them to mean something
COMMENTS = ("#", "%", "//")
# Commas that part no cells: in quotes, in R's `[,1]`, and in the attributes that networkx writes.
_QUOTED = re.compile(r"""\"[^"]*\"|\[,\d+\]|\[\d+,\]|\{'.*\}""")
_SPREADSHEET_ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/A)(?:[,;\t]|$)")  # a cell, and no comment
_NUMBERS = re.compile(r"(?!.*,\s*,\s*\S)[ \t]*-?[0-9][-0-9 \t,;|]*")
# A comment after a row of three bits or more. After a single word, #ml may be a vertex.
_REMARK = re.compile(
    r"(?!\w+\s+[#%]\w+$)((?:\w+:?[ ,;\t]+)?(?:[ ,;\t]*[-+01]){3,}[,;]?)\s+(?:[#%]|//).*"
)
_EXCEL_HINT = re.compile(r"sep=.", re.IGNORECASE)


def _without_remarks(source: Source) -> Iterator[tuple[int, str]]:
    for number, line in source.lines():
        remark = ("#" in line or "%" in line or "//" in line) and _REMARK.fullmatch(line)
        yield number, remark[1] if remark else line


def find_delimiter(source: Source) -> str:
    """A tab, semicolon, comma or bar if most lines have it outside quotes, or else a space."""
    lines = (
        _QUOTED.sub("", line) if any(mark in line for mark in '"[{') else line
        for _, line in _without_remarks(source)
        if line.strip() and not line.startswith(COMMENTS)
    )
    sample = list(islice(lines, SAMPLE_LINES))
    for delimiter in "\t;,|":
        # A separator at the end of a line says little: it may trail another kind.
        inside = sum(delimiter in line.strip(" ").removesuffix(delimiter) for line in sample)
        anywhere = sum(delimiter in line for line in sample)
        is_common = 2 * anywhere > len(sample) or all(delimiter in line for line in sample[-2:])
        if inside and is_common:
            return delimiter
    return next((d for d in ";," if sample and sample[-1].rstrip().endswith(d)), " ")


def split_line(number: int, line: str, delimiter: str) -> list[str]:
    if '"' in line:
        text = line.strip().replace("\t", " ") if delimiter == " " else line.strip(" ")
        reader = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error as error:
            raise ParseError(number, f"the quotes do not match ({error})") from None
    elif delimiter == " ":
        return line.split()
    else:
        cells = line.split(delimiter)
    is_tight = " " not in line and line.replace(delimiter, "").isprintable()
    return cells if is_tight else list(map(str.strip, cells))


def commonest_mark(lines: Iterable[str]) -> str:
    """Spaces part the items of sets only where nothing else does, so names may hold some."""
    marks = Counter(mark for line in lines for mark in "\t,;|" if mark in line.rstrip(",;"))
    return max("\t,;|", key=marks.__getitem__) if marks else " "


def split_items(number: int, text: str, mark: str) -> list[str]:
    if _NUMBERS.fullmatch(text):  # which hold no spaces
        return text.replace(",", " ").replace(";", " ").replace("|", " ").split()
    return without_padding(split_line(number, text, mark))


def without_padding(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells if end == len(cells) else cells[:end]


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """Without blank rows, and without the empty cells that end the others."""
    return ((line, kept) for line, cells in rows if (kept := without_padding(cells)))


def is_comment(text: str) -> bool:
    return text.startswith(COMMENTS) and not _SPREADSHEET_ERROR.match(text)


def rows_of(source: Source, delimiter: str) -> Iterator[Row]:
    """Every line but blank ones and comments. A quoted cell may run over several lines."""
    lines = _without_remarks(source)
    for number, line in lines:
        text = line.strip(" " if delimiter == "\t" else None)
        if not text or is_comment(text) or (number == 1 and _EXCEL_HINT.fullmatch(text)):
            continue
        if '"' in line and delimiter != " " and re.search(f'(^|[{delimiter}])"', line):
            for _, more in islice(lines, 20) if line.count('"') % 2 else ():
                line += " " + more
                if line.count('"') % 2 == 0:
                    break
        yield number, split_line(number, line, delimiter)


def comment_rows(source: Source, delimiter: str) -> Iterator[Row]:
    last_mark = max(source.text.rfind(mark[0]) for mark in COMMENTS)
    for number, line in islice(source.lines(), source.text.count("\n", 0, last_mark + 1) + 1):
        if is_comment(line.strip(" " if delimiter == "\t" else None)):
            yield number, split_line(number, line.replace('"', ""), delimiter)
