"""Whether text that does not name its format is a list of sets.

Any text at all can be cut into lines of items, so the items must be names, their places must mean
nothing, and no other format may fit the lines as well.
"""

import re
from collections import Counter
from itertools import chain, combinations, islice, pairwise
from string import ascii_letters

from verifier.formats.cells import (
    ENOUGH_LINES,
    are_bits,
    are_distinct,
    counts_up,
    is_balanced,
    is_missing,
    is_number,
    is_whole,
)
from verifier.formats.delimited import SAMPLE_LINES, Row, find_delimiter
from verifier.formats.sets import HINT, Lines
from verifier.formats.source import ParseError, quoted
from verifier.words import counted

_SYNTAX = re.compile(r"[{}]|->|<-|--|:(?:$|[ \[(])")  # of graphs and dictionaries
_NAME = re.compile(r"-?[\w#@$][\w .'\u2019/&+%#@$=!?*()\[\]:<>-]*")
_NUMBERS_JOINED = re.compile(r"[0-9]+(?:[-: ]+[0-9.]+)+|0[0-9]+")
_MARKUP = re.compile(r"(?:^| )[#%•·\u2013—](?: |$)|[→←↔⟶]")  # remarks, bullets and arrows
_END_MARKS = ("0", "-1", "-2")  # of DIMACS and SPMF
_FEW_NUMBERS = 1 / 3  # as a share of the names


def misfit(lines: Lines) -> ParseError | None:
    """The first thing that does not belong in a list of sets."""
    try:
        sample = list(islice(lines, SAMPLE_LINES))  # so that a large edge list is soon ruled out
        _require_names(sample, braced=lines.are_braced)
        if not lines.are_braced and all(len(items) == 2 for _, items in sample):
            raise ParseError(sample[0][0] if sample else 1, f"every line has two cells; {HINT}")
        _require_names(lines.rows[SAMPLE_LINES:], braced=lines.are_braced)
        if not lines.are_braced:
            _refuse_columns(lines)
    except ParseError as error:
        return error
    return None


def _require_names(rows: list[Row], *, braced: bool) -> None:
    seen: set[str] = set()
    for number, items in rows:
        if "" in items and not braced:
            raise ParseError(number, f"a cell is empty; {HINT}", items.index("") + 1)
        if not are_distinct(items) and not braced:
            repeated = Counter(items).most_common(1)[0][0]
            raise ParseError(number, f"{quoted(repeated)} comes twice in this line; {HINT}")
        for item in () if seen.issuperset(items) else items:
            if _SYNTAX.search(item) or not is_balanced(item) or not (braced or _is_name(item)):
                raise ParseError(number, f"{quoted(item)} is neither a bit nor a name; {HINT}")
        seen.update(items)


def _is_name(item: str) -> bool:
    if _NUMBERS_JOINED.fullmatch(item) or _MARKUP.search(item) or item in ("NA", "NaN", "nan"):
        return False
    if is_number(item):
        return is_whole(item.removeprefix("-"))
    return bool(_NAME.fullmatch(item.replace(", ", " "))) or not (
        item.isascii() or is_missing(item)
    )


def _refuse_columns(lines: Lines) -> None:
    """In a set, an item's place in the line means nothing."""
    rows = [items for _, items in lines.rows]
    line, widths = lines.rows[0][0], set(map(len, rows))
    numeric = {item: is_number(item) for item in {item for items in rows for item in items}}
    are_numbers = all(numeric.values())
    if any(numeric.values()) and not are_numbers and not _mix_freely(rows, numeric):
        raise ParseError(line, f"words and numbers have places of their own; {HINT}")
    if len(widths) > 1 or (len(rows) == 1 and (are_numbers or lines.delimiter == " ")):
        return
    (width,) = widths
    if width == 1:
        is_table = len(set(map(len, numeric))) == 1 and len(set("".join(numeric))) <= 3
        is_table &= len(rows[0][0]) > 1
    elif are_numbers:  # three of them may be sets or edges, which is for the caller to refuse
        rise = all(int(a) < int(b) for items in rows for a, b in pairwise(items))
        is_table = width > 3 and not (rise or _are_one_pool(rows))
    elif lines.delimiter == " ":
        is_table = _has_column_of_labels(rows)
    else:
        is_table = not _are_one_pool(rows)
    if is_table:
        raise ParseError(line, f"every line has {counted(width, 'cell')}, as in a table; {HINT}")


def _mix_freely(rows: list[list[str]], numeric: dict[str, bool]) -> bool:
    """Whether numbers are just names among the words, and not labels, counts or bits."""
    numbers = [item for item in numeric if numeric[item]]
    if len(set(map(len, rows))) == 1 or are_bits(numbers):
        return False
    at_start = {numeric[items[0]] for items in rows[1:] if items}
    later = {numeric[item] for items in rows[1:] for item in items[1:]}
    return len(numbers) < _FEW_NUMBERS * len(numeric) or len(at_start) == len(later) == 2


def _are_one_pool(rows: list[list[str]]) -> bool:
    """Whether every column shares a value with another, and the rows are not mere orderings."""
    columns = [set(column) for column in zip(*rows, strict=True)]
    spread = Counter(item for column in columns for item in column)
    return len(spread) > len(columns) and all(any(spread[i] > 1 for i in c) for c in columns)


def _has_column_of_labels(rows: list[list[str]]) -> bool:
    """Whether some column keeps to a few values of its own, as the kinds of edges do."""
    columns = [set(column) for column in zip(*rows, strict=True)]
    shared = [pair for pair in combinations(columns, 2) if pair[0] & pair[1]]
    apart = [column for column in columns if not any(column in pair for pair in shared)]
    return len(shared) <= 1 and bool(apart) and all(len(column) < len(rows) for column in apart)


def refuse_doubts(lines: Lines) -> None:
    """Other formats are lines of distinct names too."""
    line, rows = lines.rows[0][0], [items for _, items in lines.rows]
    if lines.are_braced:
        orders = set(map(tuple, rows))
        if len(orders) == 2 and set(map(len, orders)) == {2} and are_bits(chain(*orders)):
            raise ParseError(line, "these may be rows or sets: pass --format matrix or sets")
        return
    if not all(rows):
        return
    if cause := _other_reading(rows, lines.delimiter):
        raise ParseError(line, f"{cause}; {HINT}")
    if lines.delimiter != find_delimiter(lines.source):
        for number, items in lines.rows:
            if spaced := next((item for item in items if " " in item), None):
                raise ParseError(number, f"{quoted(spaced)} may be one name or several; {HINT}")


def _other_reading(rows: list[list[str]], delimiter: str) -> str | None:
    counts = Counter(item for items in rows for item in items)
    firsts = [items[0] for items in rows]
    if delimiter == " " and _may_be_counts(rows[0], rows[1:]):
        return "this line may give the counts: then pass --format metis or --format hmetis"
    if len(rows) == counts.total():
        return _run_together(firsts) if len(rows) >= ENOUGH_LINES else None
    if are_distinct(firsts) and len(firsts) == len(counts):
        return "each name starts one line, as in an adjacency list: for that, pass --format adjlist"
    if len(rows) < ENOUGH_LINES:
        return None
    numbers = [first.lstrip(ascii_letters + "_") for first in firsts]
    if counts_up(numbers) and all(counts[first] == 1 for first in firsts):
        return "the first column may number the lines: then pass --format adjlist --bipartite"
    if counts_up([first.partition(". ")[0] if ". " in first else "" for first in firsts]):
        return "the lines may be numbered"
    if (last := rows[0][-1]) in _END_MARKS and all(items[-1] == last for items in rows):
        return f"{last} may just end each line"
    if all(items[0] == str(len(items) - 1) for items in rows):
        return "the first column may give the size of each set"
    is_apart = [all(counts[item] == 1 for item in items) for items in rows]
    if is_apart[0] and sum(is_apart) == 1 and not all(map(is_number, rows[0])):
        return "this line may be a title or a header, as its names never recur"
    return None


def _run_together(names: list[str]) -> str | None:
    """A lone name on every line may be several: the edge `a-b`, or the set `acd`."""
    pairs = [re.split("[-\u2013—]", name) for name in names]
    are_edges = all(len(pair) == 2 and all(pair) for pair in pairs)
    if are_edges and {pair[0] for pair in pairs} & {pair[1] for pair in pairs}:
        return "each line may be an edge: part its ends by a space"
    rise = all(a < b for name in names for a, b in pairwise(name))
    is_one_kind = all(map(str.isdigit, names)) or all(map(str.isalpha, names))
    if rise and is_one_kind and len("".join(names)) > len(set("".join(names))) + 1:
        return "each character may be an item: part the items by spaces"
    return None


def _may_be_counts(first: list[str], rest: list[list[str]]) -> bool:
    if len(rest) < 2 or len(first) > 4 or not all(map(is_whole, first)):
        return False
    if first == [str(len(rest))]:
        return len(rest) >= ENOUGH_LINES
    largest = max((int(item) for items in rest for item in items if is_whole(item)), default=0)
    if len(first) > 2:  # the third number is a code for weights
        return first[0] == str(len(rest)) and not first[2].strip("01")
    return str(len(rest)) in first and largest <= max(map(int, first))
