"""A table as text, CSV, Markdown, LaTeX or HTML. In each, a name stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from verifier.checking.assurance import MEANINGS, Level
from verifier.render.latex import latex_text
from verifier.render.text import table_lines
from verifier.runtime.files import spreadsheet_safe
from verifier.runtime.words import markdown_text, printable
from verifier.tables.rows import Entry

Value = str | int | Entry | None

# For the levels of assurance, from the strongest down.
_MARKS = dict(zip(MEANINGS, ("", "†", "*"), strict=True))
_LATEX_MARKS = dict(zip(MEANINGS, ("", r"$^\dagger$", "$^*$"), strict=True))
_NO_MARKS: dict[Level, str] = dict.fromkeys(_MARKS, "")
_MISSING = "?"
_ROWS_ON_A_PAGE = 40
_LATEX_OPENING = r"""% This compiles on its own, and also where a paper has \input it.
\ifx\section\undefined
  \documentclass{article}\pagestyle{empty}\def\verifiertableend{\end{document}}
  \begin{document}
\fi"""


class Sheet(NamedTuple):
    columns: Sequence[str]
    quantities: Sequence[str]  # the columns that hold entries
    rows: Sequence[Sequence[Value]]


def as_text(sheet: Sheet) -> str:
    return _joined([*table_lines(_plain(sheet)), "", *legend(sheet)])


def as_markdown(sheet: Sheet) -> str:
    header, *body = (f"| {' | '.join(map(markdown_text, row))} |" for row in _plain(sheet))
    rule = "".join("|---" if is_name else "|--:" for is_name in _name_columns(sheet)) + "|"
    return _joined([header, rule, *body, "", markdown_text(" ".join(legend(sheet)))])


def as_html(sheet: Sheet) -> str:
    from verifier.render import html

    return html.table(_plain(sheet)) + html.element("p", " ".join(legend(sheet)))


def as_latex(sheet: Sheet) -> str:
    """It needs no package. A long table is cut into pieces, as a tabular keeps to one page."""

    def cell(value: Value) -> str:
        if isinstance(value, str):
            return rf"\texttt{{{latex_text(printable(value))}}}"
        # A mark hangs into the margin, so that the digits stay in line.
        return re.sub(r"(\$\^[^$]*\$)$", r"\\rlap{\1}", _shown(value, _LATEX_MARKS, "--"))

    def line(row: Sequence[Value]) -> str:
        return " & ".join(map(cell, row)) + r" \\"

    alignment = "".join("l" if is_name else "r" for is_name in _name_columns(sheet))
    lines = [_LATEX_OPENING, r"\begin{center}"]
    for start in range(0, len(sheet.rows) or 1, _ROWS_ON_A_PAGE):
        lines += [rf"\begin{{tabular}}{{{alignment}}}", r"\hline", line(sheet.columns), r"\hline"]
        lines += map(line, sheet.rows[start : start + _ROWS_ON_A_PAGE])
        lines += [r"\hline", r"\end{tabular}\par\smallskip"]
    lines.append(rf"{{\footnotesize {' '.join(legend(sheet, _LATEX_MARKS, '--'))}\par}}")
    return _joined([*lines, r"\end{center}", r"\csname verifiertableend\endcsname"])


def as_csv(sheet: Sheet) -> str:
    """In place of marks, each quantity has columns for its bounds and their assurance."""
    columns, rows = spread(sheet, lambda entry: _shown(entry, _NO_MARKS))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(
        [spreadsheet_safe(printable(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def spread(
    sheet: Sheet, value_of: Callable[[Entry], str | int | None]
) -> tuple[list[str], list[list[Value]]]:
    def parts(column: str, value: Value) -> Sequence[Value]:
        if isinstance(value, Entry):
            return value_of(value), value.lower, value.upper, value.level
        return [None] * 4 if column in sheet.quantities else [value]

    suffixes = ("", "_lower", "_upper", "_assurance")
    columns = [
        column + suffix
        for column in sheet.columns
        for suffix in (suffixes if column in sheet.quantities else [""])
    ]
    rows = [
        [part for each in map(parts, sheet.columns, row) for part in each] for row in sheet.rows
    ]
    return columns, rows


def legend(sheet: Sheet, marks: dict[Level, str] = _MARKS, to: str = "..") -> Iterator[str]:
    values = [value for row in sheet.rows for value in row]
    entries = [value for value in values if isinstance(value, Entry)]
    levels = {level for each in entries for level in (each.assurance.lower, each.assurance.upper)}
    for level in filter(levels.__contains__, MEANINGS):
        subject = f"{marks[level]} One bound or both" if marks[level] else "No mark"
        yield f"{subject}: {MEANINGS[level]}."
    if any(entry.value is None for entry in entries):
        yield f"a{to}b: at least a and at most b, as a limit was reached."
    if any(value is None for value in values):
        yield f"{_MISSING}: no result."


def _shown(value: Value, marks: dict[Level, str] = _MARKS, to: str = "..") -> str:
    if not isinstance(value, Entry):
        return _MISSING if value is None else printable(str(value))
    if value.value is not None:
        return f"{value.value}{marks[value.level]}"
    lower, upper = marks[value.assurance.lower], marks[value.assurance.upper]
    return f"{value.lower}{lower}{to}{value.upper}{upper}"


def _plain(sheet: Sheet) -> list[list[str]]:
    return [list(map(_shown, row)) for row in (sheet.columns, *sheet.rows)]


def _name_columns(sheet: Sheet) -> list[bool]:
    return [column in ("source", "example") for column in sheet.columns]


def _joined(lines: Sequence[str]) -> str:
    return "\n".join(lines).rstrip("\n") + "\n"


WRITERS = {"text": as_text, "csv": as_csv, "markdown": as_markdown, "latex": as_latex}
