"""From a tree of brackets to its innermost lists, past calls such as `matrix(GF(2), ..)`."""

import re

from verifier.formats.columns import are_bit_strings, are_bits, are_distinct
from verifier.formats.delimited import Row, commonest_mark, split_items
from verifier.formats.nested.brackets import Group
from verifier.formats.nested.lists import Lists
from verifier.formats.source import ParseError, quoted

_MAKES_LIST = re.compile(r"(?i)|(?:\w+\.)*(?:frozenset|set|list|tuple|c|array|vector|rbind)")
_RANGE = re.compile(r"\s*([0-9]{1,3}) *(?:\.\.|:) *([0-9]{1,3})\s*")  # of GAP, MATLAB and R
_BETWEEN_LISTS = re.compile(r"[\s,;]|\.$|and$")
_AROUND_A_LIST = re.compile(r"[\s,;]|\.$|[=:]+$|\.?[^\W\d]")  # words such as dtype=int do no harm
_RULE = re.compile(r"-{2,}(?:\+-+)*|-+(?:\+-+)+")  # between the blocks of a matrix in Sage


def lists_in(root: Group) -> Lists:
    outer, sizes = _unwrapped(root)
    if not (groups := outer.groups):
        rows = _in_stated_shape(_rows_of_one_list(outer), sizes)
        return Lists(rows, None, outer.bracket, is_nested=len(rows) > 1)
    _refuse_strays(outer.pieces, _BETWEEN_LISTS)
    members = [_unwrapped(group)[0] if group.call else group for group in groups]
    mark = commonest_mark(member.text for member in members)
    rows = [(member.line, _items(member, mark)) for member in members]
    if any(len(cells) > 1 for _, cells in rows):
        rows = [row for row in rows if len(row[1]) != 1 or not _RULE.fullmatch(row[1][0])]
    names = [_unquoted(group.name) for group in groups if group.name]
    if names and len(names) != len(rows):
        raise ParseError(outer.line, "only some of the lists have names")
    are_braces = any(group.bracket == "{" or "set" in group.call.lower() for group in groups)
    bracket = "{" if are_braces else members[0].bracket
    return Lists(_in_stated_shape(rows, sizes), names or None, bracket, outer is not root)


def _unwrapped(group: Group) -> tuple[Group, list[int]]:
    """The list inside any calls, and the sizes that stand before it."""
    sizes = []
    while group.call or not group.bracket:
        inner = group.groups
        if not (group.call and _MAKES_LIST.fullmatch(group.call)):  # `B = range(3)` may be a set
            inner = [each for each in inner if _holds_data(each) or (each.name and not group.call)]
        if len(inner) != 1:
            break
        place = inner[0].line, inner[0].column
        before = "".join(text for *start, text in group.pieces if tuple(start) < place)
        sizes += [int(size) for size in re.findall(r"(?<![\w=])[0-9]{1,9}(?= *,)", before)]
        after = [piece for piece in group.pieces if piece[:2] > place]
        _refuse_strays(after if group.bracket else group.pieces, _AROUND_A_LIST)
        group = inner[0]
    return group, sizes


def _holds_data(group: Group) -> bool:
    """Unlike GF(2), or print(A) after the data."""
    return bool(_MAKES_LIST.fullmatch(group.call)) or any(map(_holds_data, group.groups))


def _refuse_strays(pieces: list[tuple[int, int, str]], harmless: re.Pattern[str]) -> None:
    for line, column, text in pieces:
        if not harmless.match(text):
            raise ParseError(line, f"{quoted(text)} is outside the brackets", column)


def _items(group: Group, mark: str) -> list[str]:
    if not (inner := group.groups) and _MAKES_LIST.fullmatch(group.call):
        return _cells(group.line, group.text, group.bracket, mark)
    are_tuples = all(each.bracket == "(" and not (each.call or each.groups) for each in inner)
    if group.bracket == "{" and are_tuples and not group.text.strip(",; \t\n"):
        return [f"({each.text})" for each in inner]  # points of a grid, say
    cause = "expected one list of rows or of sets, two brackets deep at most"
    raise ParseError([*inner, group][0].line, cause, [*inner, group][0].column)


def _rows_of_one_list(group: Group) -> list[Row]:
    """As in MATLAB, a semicolon or the end of a line ends a row. A set runs on after a comma."""
    text, mark = group.text, commonest_mark(group.text.split(";"))
    cells = re.findall(r"[^\s,;]+", text)
    is_one_set = group.bracket == "{" and are_distinct(cells)
    if is_one_set or are_bit_strings(cells) or not ("0" in cells or are_bits(cells)):
        text = re.sub(r",\s*\n", ",", text)
    rows = []
    for line, whole in enumerate(text.split("\n"), group.line):
        for piece in [whole] if is_one_set else whole.split(";"):
            rows.append((line, _cells(line, piece, group.bracket, ";" if ";" in piece else mark)))
    return [row for row in rows if row[1]] or [(group.line, [])]


def _cells(line: int, text: str, bracket: str, mark: str) -> list[str]:
    if bracket != "{" and (ends := _RANGE.fullmatch(text)):
        return list(map(str, range(int(ends[1]), int(ends[2]) + 1)))
    if bracket != "{" and ";" in text.rstrip("; "):
        raise ParseError(line, "a semicolon in an inner list may make it a column")
    cells = split_items(line, text.replace("\n", " "), mark)
    return list(map(_unquoted, cells)) if "'" in text else cells


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] in "'\"" else text


def _in_stated_shape(rows: list[Row], sizes: list[int]) -> list[Row]:
    """Magma and Sage take the numbers of rows and columns, and then all cells in one list."""
    if sizes in ([], [len(rows)], [len(rows), len(rows[0][1])]):
        return rows
    line, cells = rows[0][0], [cell for _, row in rows for cell in row]
    if sizes == [len(set(cells))] and not are_bits(cells):  # the number of points of a design
        return rows
    height = sizes[0]
    width = sizes[1] if sizes[1:] else len(cells) // max(height, 1)
    fits = len(sizes) <= 2 and height * width == len(cells) > 0
    if not fits or (rows[1:] and not are_bits(cells)):
        raise ParseError(line, f"the sizes before the bracket do not fit its {len(cells)} cells")
    return [(line, cells[start : start + width]) for start in range(0, len(cells), width)]
