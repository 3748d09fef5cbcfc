"""Lists of lists, from brackets, JSON or Python, and the one decision: are they rows or sets?"""

from collections import Counter
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from verifier.formats.cells import is_missing, is_number, is_whole, is_word
from verifier.formats.columns import are_bit_strings, are_bits, are_distinct
from verifier.formats.delimited import ENOUGH_LINES, Row, comment_rows
from verifier.formats.graph import Names
from verifier.formats.graphs import edges
from verifier.formats.grid import Grid
from verifier.formats.options import ReadOptions
from verifier.formats.set_systems import doubts, lines
from verifier.formats.source import ReadError, Source, advising, described
from verifier.formats.tables import reading as table
from verifier.model.concept_class import ConceptClass
from verifier.runtime.errors import InputError
from verifier.runtime.words import counted


class Lists(NamedTuple):
    rows: list[Row]
    names: list[str] | None
    bracket: str  # around each row
    is_nested: bool = True  # or else they just follow one another
    titles: int = 0


def are_sets(lists: Lists, options: ReadOptions) -> bool:
    """If in doubt they are rows, as a table that holds anything but bits is refused."""
    if options.format in ("sets", "matrix", "edges") or options.nonzero or options.cell_kind:
        return options.format == "sets"
    rows = [cells for _, cells in lists.rows]
    counts, widths = Counter(chain(*rows)), set(map(len, rows))
    are_values = {item: is_number(item) or are_bits([item]) for item in counts}
    if any(all(map(are_values.get, cells[1:])) for cells in rows if not are_distinct(cells)):
        return False  # a set never repeats an item, and a row of three bits always does
    if lists.bracket == "{" and not lists.is_nested:
        return True
    if are_bits(counts):
        return lists.bracket == "{" and len(widths) > 1
    if any(is_missing(i) or (is_number(i) and not is_whole(i.lstrip("-"))) for i in counts):
        return False
    names = lists.names or []
    are_numbered = len({name.rstrip("0123456789") for name in names}) == 1  # B1, B2, ..
    if len(widths) > 1 or are_numbered or any(name in counts for name in names):
        return True
    inner = [cell for cells in rows[1:] or rows for cell in cells[1:]]
    if inner and are_bits(inner) and any(map(is_word, counts)):
        return False  # a table with names
    return lists.bracket == "{" or _are_blocks(rows, counts)


def _are_blocks(rows: list[list[str]], counts: Counter[str]) -> bool:
    """Lists of one length may also be rows of counts, or edges with or without weights."""
    if len(rows) < ENOUGH_LINES or len(rows[0]) < 3 or max(counts.values()) == 1:
        return False
    ranks = [[(len(item), item) for item in items] for items in rows]
    rise = all(a < b for items in ranks for a, b in pairwise(items))
    earlier = {item for items in rows for item in items[:-1]}
    last_are_points = any(items[-1] in earlier for items in rows)
    return len(set(counts.values())) == 1 or (rise and (len(rows[0]) > 3 or last_are_points))


def read(lists: Lists, options: ReadOptions, source: Source) -> ConceptClass:
    cells = list(chain(*(row for _, row in lists.rows)))
    is_one_list = len(lists.rows) == 1 < len(cells) and options.format != "sets"
    if is_one_list and are_bit_strings(cells):
        lists = Lists([(line, [cell]) for line, row in lists.rows for cell in row], None, "[")
    ignored = [counted(lists.titles, "line") + " above it"] if lists.titles else []
    if are_sets(lists, options):
        if not (lists.is_nested or lists.names):
            lines.refuse_blank_lines(source, lists.rows)
        comments = 0 if lists.is_nested else sum(1 for _ in comment_rows(source, " "))
        return as_sets(lists, options, described("list of sets", (), ignored, comments))
    rows = [(line, row or ["[]"]) for line, row in lists.rows]
    grid = Grid.of_rows(rows, described("pasted matrix", (), ignored))
    if options.format == "edges":
        return edges.read(replace(grid, kind="brackets"), options)
    advice = ["--format sets"] * (options.format is None)
    advice += ["--format edges"] * ({len(row) for _, row in rows} in ({2}, {3}))
    with advising(*([] if are_bits(cells) else advice)):
        data = table.read(grid, options)
        # Among letters, an f or a y may pass for a bit, and all else for titles and names.
        is_scrap = data.points == 1 and data.concept_names and not options.names
        if is_scrap or data.rows < len(lists.rows) - 1:
            raise ReadError("these lists are not rows of bits")
    if lists.names and (data.rows != len(lists.names) or lists.is_nested):
        raise InputError("lists of bits with names may be rows or columns: remove the names")
    return replace(data, concept_names=lists.names) if lists.names else data


def as_sets(lists: Lists, options: ReadOptions, kind: str, points: Names = ()) -> ConceptClass:
    if options.is_checked:
        doubts.require_names(lists.rows, is_enclosed=True)
        doubts.check(lists.rows, lists.names)
    return replace(lines.as_class(lists.rows, options, kind, points), concept_names=lists.names)
