"""Signs that what was taken for a list of sets is something else.

Any text at all can be cut into lines of items, so the items must be names, their places must mean
nothing, and no other format may fit the lines as well.
"""

import re
from collections import Counter
from itertools import chain, combinations, islice, pairwise
from string import ascii_letters

from verifier.formats.cells import is_balanced, is_missing, is_number, is_whole
from verifier.formats.columns import are_bit_strings, are_bits, are_distinct, counts_up
from verifier.formats.delimited import ENOUGH_LINES, SAMPLE_LINES, Row, find_delimiter
from verifier.formats.heading import may_be_sizes, may_count
from verifier.formats.options import ReadOptions
from verifier.formats.set_systems.lines import Lines
from verifier.formats.source import ParseError, Source, quoted
from verifier.model.concept_class import ConceptClass

# Of graphs, maps and ranges, and the marks inside Magma's braces
_SYNTAX = re.compile(r"[{}]|->|<-|--|:(?:$|[ \[(])|^[^\[]*(?:\.\.|…)|^[@*] | [@*]$|^@\d+$|\d@$")
_NAME = re.compile(r"-?[\w#@$][\w .'\u2019/&+%#@$=!?*()\[\]:<>-]*")
_NUMBERS_JOINED = re.compile(r"[0-9]+(?:[-: ]+[0-9.]*)+|0[0-9]+")
_MARKUP = re.compile(r"(?:^| )[#%•·\u2013—=](?: |$)|[→←↔⟶]")  # remarks, bullets and arrows
_END_MARKS = ("0", "-1", "-2")  # of DIMACS and SPMF
_GROUND_SETS = ("X", "U", "V", "P", "Ω", "points", "vertices", "universe", "domain")
_FEW_NUMBERS = 1 / 3  # as a share of the names


def read(source: Source, options: ReadOptions, lines: Lines | None = None) -> ConceptClass:
    lines = lines or Lines(source)
    if options.is_checked and lines.rows:
        require_names(lines.rows)
        if options.format:  # as advice; else the shape has been tested
            _refuse_places(lines.rows)
        _refuse_other_formats(lines, options)
        check(lines.rows, None)
    return lines.read(options)


def in_shape(source: Source, *, allows_pairs: bool = False) -> Lines:
    """For text that could be anything. The first lines soon rule out a large edge list."""
    sample = list(islice(lines := Lines(source), SAMPLE_LINES))
    require_names(sample)
    if all(len(items) == 2 for _, items in sample) and not allows_pairs:
        raise ParseError(sample[0][0] if sample else 1, "every line has two cells")
    _refuse_places(lines.rows)
    if _have_columns(rows := [items for _, items in lines.rows], lines.delimiter):
        raise ParseError(sample[0][0], f"every line has {len(rows[0])} cells, as in a table")
    return lines


def require_names(rows: list[Row], *, is_enclosed: bool = False) -> None:
    """In brackets, nearly anything may be a name."""
    seen: set[str] = set()
    for number, items in rows:
        if "" in items and not is_enclosed:
            raise ParseError(number, "a cell is empty", items.index("") + 1)
        if not are_distinct(items) and not (is_enclosed and not any(map(is_number, items))):
            repeated = Counter(items).most_common(1)[0][0]
            raise ParseError(number, f"{quoted(repeated)} comes twice in this line")
        for item in () if seen.issuperset(items) else items:
            if _SYNTAX.search(item) or not is_balanced(item) or not (is_enclosed or _is_name(item)):
                raise ParseError(number, f"{quoted(item)} is neither a bit nor a name")
        seen.update(items)


def _is_name(item: str) -> bool:
    if _NUMBERS_JOINED.fullmatch(item) or _MARKUP.search(item) or item in ("NA", "NaN", "nan"):
        return False
    if is_number(item):
        return is_whole(item.removeprefix("-"))
    is_foreign = not (item.isascii() or is_missing(item))
    return is_foreign or bool(_NAME.fullmatch(item.replace(", ", " ")))


def _refuse_places(rows: list[Row]) -> None:
    """Among words, numbers must be just more names, and not labels, counts or bits."""
    numeric = {item: is_number(item) for item in {item for _, items in rows for item in items}}
    numbers = [item for item in numeric if numeric[item]]
    if 0 < len(numbers) < len(numeric):
        at_start = {numeric[items[0]] for _, items in rows[1:] if items}
        later = {numeric[item] for _, items in rows[1:] for item in items[1:]}
        mix_freely = len(numbers) < _FEW_NUMBERS * len(numeric) or len(at_start) == len(later) == 2
        if len({len(items) for _, items in rows}) == 1 or are_bits(numbers) or not mix_freely:
            raise ParseError(rows[0][0], "words and numbers have places of their own")


def _have_columns(rows: list[list[str]], delimiter: str) -> bool:
    are_numbers = all(map(is_number, set(chain(*rows))))
    is_one_set = len(rows) == 1 and (are_numbers or delimiter == " ")
    if is_one_set or len(set(map(len, rows))) > 1 or len(rows[0]) < 2:
        return False
    columns = [set(column) for column in zip(*rows, strict=True)]
    spread = Counter(chain(*columns))
    are_shared = all(any(spread[item] > 1 for item in column) for column in columns)
    are_one_pool = are_shared and len(spread) > len(columns)
    if are_numbers:  # three of them may be sets or edges, which is for the caller to refuse
        return len(columns) > 3 and not (are_one_pool or all(map(_rise, rows)))
    if delimiter != " ":
        return not are_one_pool
    # A column may keep to a few values of its own, as the kinds of edges do.
    shared = [pair for pair in combinations(columns, 2) if pair[0] & pair[1]]
    apart = [column for column in columns if not any(column in pair for pair in shared)]
    return len(shared) <= 1 and bool(apart) and all(len(column) < len(rows) for column in apart)


def _rise(items: list[str]) -> bool:
    return all(map(is_whole, items)) and all(int(a) < int(b) for a, b in pairwise(items))


def check(lines: list[Row], names: list[str] | None) -> None:
    """Refuses a class that is degenerate, unless the items can be nothing but points."""
    line, rows = lines[0][0], [items for _, items in lines]
    items = list(counts := Counter(chain(*rows)))
    if len(rows) == 1 and any(len(item) > 1 for item in items) and not counts_up(items):
        raise ParseError(line, "this is a single set, whose items may each stand for a set")
    if all(len(row) == len(items) for row in rows) and len(set(map(tuple, rows))) > 1:
        cause = "every set holds the same items, so these may be rows"
        raise ParseError(line, cause, advice=["--format matrix"])
    never_recur = counts.total() == len(items)
    are_single = set(map(len, rows)) == {1}
    are_rows = (never_recur or are_single) and are_bit_strings(list(counts.elements()))
    if are_rows or (are_single and are_bit_strings(names or ())):
        raise ParseError(line, "these strings may be rows of bits", advice=["--format matrix"])
    if len(rows) > 1 and never_recur:
        _refuse_run_together(line, items)
    if names:
        _refuse_odd_names(lines, names, items)


def _refuse_run_together(line: int, items: list[str]) -> None:
    """An item that never recurs may be several: the edge `a-b`, or the set `acd`."""
    pairs = [re.split("[-\u2013—]", item) for item in items]
    are_edges = len(items) >= ENOUGH_LINES and all(len(pair) == 2 and all(pair) for pair in pairs)
    if are_edges and {pair[0] for pair in pairs} & {pair[1] for pair in pairs}:
        raise ParseError(line, "each item may be an edge: part its ends by a space")
    joined = "".join(items)
    are_sorted = all(a < b for item in items for a, b in pairwise(item))
    are_blocks = all(len(set(item)) == len(item) == len(items[0]) > 2 for item in items)
    is_regular = are_blocks and len(set(Counter(joined).values())) == 1
    recur = len(items) >= ENOUGH_LINES and len(joined) > len(set(joined)) + 1
    if (are_sorted or is_regular) and recur and (joined.isdigit() or joined.isalpha()):
        raise ParseError(line, "each character may be an item: part the items by spaces")


def _refuse_odd_names(lines: list[Row], names: list[str], items: list[str]) -> None:
    counts, stems = Counter(names), Counter(name.rstrip("0123456789") for name in names)
    for (line, members), name in zip(lines, names, strict=True):
        stands_out = name in _GROUND_SETS or (stems[name] == 1 and len(stems) == 2 < len(names))
        if stands_out and len(members) == len(items):
            raise ParseError(line, f"{quoted(name)} may be a set, or the list of all points")
        if counts[name] > 1:
            raise ParseError(line, f"two sets are called {quoted(name)}")
    if not set(names).isdisjoint(items):
        raise ParseError(lines[0][0], "the names are items too, so this may be a graph")


def _refuse_other_formats(lines: Lines, options: ReadOptions) -> None:
    """Other formats are lines of distinct names too."""
    line, rows = lines.rows[0][0], [items for _, items in lines.rows]
    if _may_be_counts(rows[0], rows[1:]):
        cause = "this line may be a set, or give sizes: remove it, or put each set in braces"
        raise ParseError(line, cause, advice=["--format metis", "--format hmetis"])
    if all(rows) and (other := _other_format(rows, is_advice=bool(options.format))):
        raise ParseError(line, other[0], advice=other[1:])
    spaced = ((number, item) for number, items in lines.rows for item in items if " " in item)
    if all(rows) and lines.delimiter != find_delimiter(lines.source) and (odd := next(spaced, ())):
        raise ParseError(odd[0], f"{quoted(odd[1])} may be one name or several")


def _other_format(rows: list[list[str]], *, is_advice: bool) -> list[str] | None:
    """What else the lines may be, and then any flags that read them so."""
    counts, firsts = Counter(chain(*rows)), [items[0] for items in rows]
    if len(rows) == counts.total():
        is_code = len(set(map(len, counts))) == 1 < len(firsts[0]) and len(set("".join(counts))) < 4
        return ["every line is a string of a few symbols, as in a table"] if is_code else None
    if are_distinct(firsts) and len(firsts) == len(counts):
        # The blocks of a cyclic design have one size, and list no pair at both ends.
        arcs = {(items[0], item) for items in rows for item in items[1:]}
        is_design = len(set(map(len, rows))) == 1 and any((v, u) not in arcs for u, v in arcs)
        flags = "--format sets" if is_design else "--format adjlist"
        cause = "each name starts one line, as in an adjacency list"
        return None if is_design and is_advice else [cause, flags]
    if len(rows) < ENOUGH_LINES:
        return None
    numbers = (first.lstrip(ascii_letters + "_") for first in firsts)
    if all(counts[first] == 1 for first in firsts) and counts_up(list(numbers)):
        return ["the first column may number the lines", "--format adjlist --bipartite"]
    if all(". " in first for first in firsts) and counts_up([f.split(". ")[0] for f in firsts]):
        return ["the lines may be numbered"]
    if (last := rows[0][-1]) in _END_MARKS and all(items[-1] == last for items in rows):
        return [f"{last} may just end each line"]
    sizes_above = sum(size[0] == str(len(row)) for size, row in pairwise(rows) if len(size) == 1)
    have_sizes = all(items[0] == str(len(items) - 1) for items in rows)
    if have_sizes or sizes_above >= max(ENOUGH_LINES, len(rows) // 2 - 2):
        return ["each set may follow a number that gives its size"]
    are_apart = (all(counts[item] == 1 for item in items) for items in rows)
    if next(are_apart) and not any(are_apart) and not all(map(is_number, rows[0])):
        return ["this line may be a title or a header, as its names never recur"]
    return None


def _may_be_counts(first: list[str], rest: list[list[str]]) -> bool:
    """Whether the line gives the number of sets or of points, and is unlike the other lines."""
    if len(rest) < 2 or not may_be_sizes(first):
        return False
    items, sets, lengths = set(chain(*rest)), str(len(rest)), set(map(len, rest))
    has_weights = first[0] == sets and first[2:] and not first[2].strip("01")  # METIS's code
    if has_weights or may_count(first, len(rest), items):
        return True
    largest = max((int(item) for item in items if is_whole(item)), default=0)
    counts = {sets, str(len(items)), str(largest), str(largest + ("0" in items))}
    is_out_of_order = not _rise(first) and all(map(_rise, rest))
    is_odd_length = len(first) not in lengths and (len(lengths) == 1 or len(first) == 1)
    is_odd = first == [sets] or is_out_of_order or is_odd_length
    return is_odd and len(rest) >= ENOUGH_LINES and not counts.isdisjoint(first[:2])
