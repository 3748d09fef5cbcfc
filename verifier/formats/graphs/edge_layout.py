"""Where an edge table's title, header, index and two ends are."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from verifier.formats.cells import is_number, is_whole, is_word
from verifier.formats.columns import are_bits, are_distinct, counts_up
from verifier.formats.delimited import OPENING_ROWS, Row, filled
from verifier.formats.grid import Grid
from verifier.formats.heading import split_heading
from verifier.formats.options import ReadOptions
from verifier.formats.source import quoted
from verifier.runtime.errors import InputError

_MOST_COLUMNS = 1000  # a wider header is not searched for the ends
# These are slow to compile, and a file of numbers needs none of them.
_AFFIX = r"(?:[ _.:-]?(?:node|vertex|id|name|label|index))*"
_TAIL = rf"(?i){_AFFIX}[ _.:]?(?:source|from|src|start|origin|sender|tail){_AFFIX}"
_HEAD = rf"(?i){_AFFIX}[ _.:]?(?:target|to|dst|dest|destination|receiver|end|head){_AFFIX}"
_EITHER_END = r"(?i)(?:node|vertex|concept|point|id)[ _.]?(?:node|vertex|[12ab])?[ _.]?(?:id)?"
_ALSO_FEATURES = r"(?i)head|tail|start|end|origin|sender|id"  # of a table, too
_TWINS = r"(?i)(\D+)[1a] \1[2b]"
_DIGITS_IN_A_NAME = 9
_INDEX_NAME = r"(?i)|#|unnamed: 0|index|(?:edge|row)?[ _.]?id|edge|row|no\.?"


class Layout(NamedTuple):
    titles: list[Row]
    header: list[str] | None  # with a blank above an index that has no name
    body: list[Row]  # as far as the sample goes
    ends: tuple[int, int]  # the column of the tails, and that of the heads
    ends_are_named: bool
    has_index: bool
    width: int

    def column(self, place: int) -> list[str]:
        return [cells[place] if place < len(cells) else "" for _, cells in self.body]

    def name(self, place: int) -> str:
        return self.header[place] if self.header and place < len(self.header) else ""

    @property
    def others(self) -> list[int]:
        """The columns that hold neither an end nor the index."""
        return [place for place in range(self.has_index, self.width) if place not in self.ends]


def attributes_start(cells: list[str]) -> int:
    """Where the dictionary that networkx writes after an edge starts; past the end if none does."""
    if cells[-1].endswith("}"):
        return next((i for i, cell in enumerate(cells) if i and cell.startswith("{")), len(cells))
    return len(cells)


def layout_of(grid: Grid, options: ReadOptions) -> Layout:
    rows = [(line, cells[: attributes_start(cells)]) for line, cells in filled(grid.sample)]
    if not rows:
        raise InputError("it holds no rows")
    is_title, is_header = partial(_is_title, options=options), partial(_is_header, options=options)
    titles, first, body = split_heading(rows, is_title, is_header, options.header, grid.has_header)
    header = first[1] if first else None
    if header and _lacks_corner(header, body):
        header = ["", *header]
    named = _named_ends(header or [], body)
    if options.columns:
        named = _chosen(header or [], len(header or body[0][1]), options.columns)
    first_column = [cells[0] for _, cells in body]
    has_index = bool(header and len(header) > 2 and re.fullmatch(_INDEX_NAME, header[0]))
    if named:
        has_index &= 0 not in named
    else:  # row numbers may repeat, where tables were joined, but ids do not
        is_numbered = all(is_whole(cell.strip("[,]")) for cell in first_column)
        has_index &= is_numbered and (are_distinct(first_column) or not (header and header[0]))
    ends = named or (int(has_index), has_index + 1)
    width = _usual_width(body)
    if header and not width == len(header) + 1 == 3:  # weights may lack a name
        width = len(header)
    return Layout(titles, header, body, ends, named is not None, has_index, width)


def _usual_width(rows: list[Row]) -> int:
    return Counter(len(cells) for _, cells in reversed(rows)).most_common(1)[0][0]


def _is_title(rows: list[Row], position: int, options: ReadOptions) -> bool:
    """Words above a header, or above vertices that are all numbers."""
    cells, below = rows[position][1], rows[position + 1 :]
    if not is_word(cells[0]) or _named_ends(cells, below) or _holds_chosen_columns(cells, options):
        return False
    fits = len(cells) == _usual_width(below) or _lacks_corner(cells, below)
    for later, (_, words) in enumerate(below[:OPENING_ROWS]):
        rest = below[later + 1 :]
        if rest and (_named_ends(words, rest) or _holds_chosen_columns(words, options)):
            return not fits or not any(name in row[:2] for _, row in rest for name in cells[:2])
        if _are_numbered(below[later:]) or (words[0] == "" and rest):
            return not fits and (2 * sum(map(is_word, cells)) >= len(cells))
        if not is_word(words[0]):
            break
    return False


def _are_numbered(rows: list[Row], columns: slice = slice(2)) -> bool:
    return all(cells[columns] and all(map(is_number, cells[columns])) for _, cells in rows)


def _is_header(rows: list[Row], options: ReadOptions) -> bool:
    first, below = rows[0][1], rows[1:]
    if _holds_chosen_columns(first, options) or (first[0] == "" and len(first) > 2):
        return True
    if not below:
        return _named_ends(first, below) is not None
    titled = (place for place, cell in enumerate(first[2:_MOST_COLUMNS], 2) if is_word(cell))
    if _lacks_corner(first, below) or any(_are_numbered(below, slice(i, i + 1)) for i in titled):
        return True
    vertices = {cell for _, cells in below for cell in cells[:2]}
    are_words = not any(map(is_number, first[:2]))
    stand_out = are_words and (_are_numbered(below) or _are_twins(first[:2], vertices))
    return vertices.isdisjoint(first[:2]) and (stand_out or _named_ends(first, below) is not None)


def _are_twins(names: list[str], vertices: set[str]) -> bool:
    """Such as V1 and V2, or gene_a and gene_b, where no vertex is called anything like that."""
    twins = re.fullmatch(_TWINS, " ".join(names))
    alike = twins and re.compile(rf"(?i){re.escape(twins[1])}.{{0,{_DIGITS_IN_A_NAME}}}")
    return alike is not None and not any(map(alike.fullmatch, vertices))


def _lacks_corner(header: list[str], body: list[Row]) -> bool:
    """R and pandas may put nothing above the row numbers, but so may people above the weights."""
    if len(header) < 2 or any(len(cells) != len(header) + 1 for _, cells in body):
        return False
    index = [cells[0].strip("[,]") for _, cells in body]
    if not (all(map(is_whole, index)) and are_distinct(index)):
        return False
    are_alike = all(is_whole(cells[1]) == is_whole(cells[2]) for _, cells in body)
    are_named = _named_ends(header, []) and (counts_up(index) or is_word(body[0][1][2]))
    return are_alike and bool(are_named or counts_up([name.strip("VX[,]") for name in header]))


def _named_ends(header: list[str], body: list[Row]) -> tuple[int, int] | None:
    """The columns whose names say that they hold the ends, if just one pair does."""
    if len(header) > _MOST_COLUMNS or not any(map(is_word, header)):
        return None
    tails, heads, either = (
        [place for place, name in enumerate(header) if re.fullmatch(pattern, name)]
        for pattern in (_TAIL, _HEAD, _EITHER_END)
    )
    first = int(header[0] == "")
    pairs = [(tail, head) for tail in tails for head in heads]
    if not pairs and (len(either) == 2 or len(header) == first + 2):
        pairs = list(combinations(sorted(tails + heads + either), 2))
        # Beside other columns, `id` numbers the rows.
        pairs = [p for p in pairs if len(header) == first + 2 or header[p[0]].lower() != "id"]
    leading = [pair for pair in pairs if sorted(pair) == [first, first + 1]]
    if len(leading or pairs) != 1:
        return None
    (pair,) = leading or pairs
    may_be_features = not leading or any(re.fullmatch(_ALSO_FEATURES, header[i]) for i in pair)
    values = [cell for _, cells in body for cell in cells[max(pair) : max(pair) + 1]]
    if may_be_features and body and are_bits(values):
        return None
    return pair if leading or "tail" not in header[pair[0]].lower() else (min(pair), max(pair))


def _holds_chosen_columns(cells: list[str], options: ReadOptions) -> bool:
    names = [column for column in options.columns or () if not str(column).isdecimal()]
    return bool(names) and all(name in cells for name in names)


def _chosen(header: list[str], width: int, columns: Sequence[str | int]) -> tuple[int, int]:
    by_name = all(isinstance(column, str) and header.count(column) == 1 for column in columns)
    places = []
    for column in map(str, columns):
        if by_name or (header.count(column) == 1 and not is_whole(column)):
            places.append(header.index(column))
        elif is_whole(column) and 1 <= int(column) <= width:
            places.append(int(column) - 1)
        else:
            known = f"one of {', '.join(map(quoted, header[:20]))}, or " if header else ""
            choices = f"{known}a number from 1 to {width}"
            raise InputError(f"--columns takes {choices}, not {quoted(column)}")
    if places[0] == places[1]:
        raise InputError("--columns takes two different columns")
    return places[0], places[1]
