"""LaTeX: the rows of a matrix or a table, and text without its markup."""

import re

from verifier.formats.delimited import Row
from verifier.formats.source import ParseError, Source

BEGIN = re.compile(
    r"\\begin\{(?:\w*matrix\*?|(array|tabular))\}(?:\[\w*\])?(?(1)\s*\{(?:[^{}]|\{[^{}]*\})*+\})"
)
# What changes only the look. A bar above a 1 may mean -1, so it is not among these.
_LOOK = re.compile(
    r"\\(?:phantom|(?:text|cell|row)?color(?:box)?|cline|cmidrule|begin|end)(?:\[\w*\])?\{[^}]*\}"
    r"|\\(?:(?:text|math)(?:bf|it|rm|sf|tt|cal)?|bf|it|bm|boldsymbol|emph|underline|boxed|fbox"
    r"|hline|(?:top|mid|bottom)rule|left|right|[bB]igg?[lr]?|q?quad|item)(?![a-zA-Z])"
    r"|\\[,;! \\()\[\]]|\$|(?<!\\)[{}]"
)
_SYMBOLS = {
    **{"{": "{", "}": "}", "lbrace": "{", "rbrace": "}", "emptyset": "∅", "varnothing": "∅"},
    **{"times": "×", "checkmark": "✓", "cdot": ".", "dots": "…", "ldots": "…", "cdots": "…"},
}


def plain(text: str) -> str:
    symbol = r"\\([{}]|[a-zA-Z]+)"
    return re.sub(symbol, lambda found: _SYMBOLS.get(found[1], found[0]), _LOOK.sub("", text))


def rows_of(source: Source) -> list[Row]:
    rows: list[Row] = []
    pending, inside, begun = "", False, False
    for number, whole in source.data_lines():
        line = re.sub(r"(?<!\\)%.*", "", whole)
        if begin := BEGIN.search(line):
            if begun or BEGIN.search(line, begin.end()):
                raise ParseError(number, "a second matrix begins here")
            line, inside, begun = line[begin.end() :], True, True
        if inside:
            line, end, _ = line.partition("\\end{")
            text = f"{pending} {line}" + ("\\\\" if end else "")
            *complete, pending = re.split(r"\\\\(?:\[[^\]]*\])?|\\cr\b", text)
            cleaned = (plain(row).strip() for row in complete)
            rows += [(number, [cell.strip() for cell in row.split("&")]) for row in cleaned if row]
            inside = not end
    if inside:
        raise ParseError(number, "the file ends before \\end")
    return rows
