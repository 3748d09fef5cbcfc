"""A view as a Graphviz graph."""

import html
import textwrap
from collections.abc import Iterator

from verifier.render.views import BarView, GridView, PartitionView, TreeView, View


def _quoted(text: str) -> str:
    return (
        '"'
        + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;").replace("\n", "\\n")
        + '"'
    )


def _cell(text: str, opening: str = "<td>") -> str:
    return opening + html.escape(text).replace("\\", "&#92;&#92;") + "</td>"


def _table(rows: list[str]) -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f'table [shape=plain, label=<<table border="0" '
        f'cellborder="1" cellspacing="0">{body}</table>>];'
    )


def _tree(node: TreeView, name: str) -> Iterator[str]:
    yield f"{name} [label={_quoted(node.label)}, shape={'box' if node.children else 'plain'}];"
    for side, child in enumerate(node.children):
        yield from _tree(child, f"{name}{side}")
        label = f", label={_quoted(node.edges[side])}" if node.edges else ""
        yield f"{name} -- {name}{side} [style={'solid' if side else 'dashed'}{label}];"


def _bipartite(grid: GridView) -> Iterator[str]:
    for side, names in (("x", grid.points), ("h", grid.concepts)):
        yield "{ rank=same;"
        yield from (f"{side}{i} [label={_quoted(name)}];" for i, name in enumerate(names))
        yield from (f"{side}{i - 1} -- {side}{i} [style=invis];" for i in range(1, len(names)))
        yield "}"
    yield from (
        f"x{i} -- h{j};" for j, row in enumerate(grid.cells) for i, cell in enumerate(row) if cell
    )


def _grid(grid: GridView) -> str:
    filled = "#A6CBE8" if grid.texts else "#2166AC"
    openings = ('<td width="16">', f'<td width="16" bgcolor="{filled}">')
    rows = [
        _cell(name)
        + "".join(
            _cell(grid.texts[j][i] if grid.texts else "•" * ((j, i) in grid.marked), openings[cell])
            for i, cell in enumerate(row)
        )
        for j, (name, row) in enumerate(zip(grid.concepts, grid.cells, strict=True))
    ]
    return _table(["".join(map(_cell, ["", *grid.points])), *rows])


def _bars(view: BarView) -> Iterator[str]:
    members = ", ".join(view.members) + (", …" if len(view.members) < view.size else "")
    yield f"members [shape=box, label={_quoted(textwrap.fill(members, 40))}];"
    rows = [
        _cell(name) + _cell(f"{count} against {view.size - count}") for name, count in view.bars
    ]
    yield _table([_cell("") + _cell(f"minority below {view.limit}"), *rows])


def _reduced_graph(view: PartitionView) -> Iterator[str]:
    yield "layout=circo;"
    yield from (f'p{part} [label="{part} ({size})"];' for part, size in enumerate(view.sizes))
    for a, b, both in view.edges():
        yield f"p{a} -- p{b} [style={'solid' if both else 'dashed'}];"


def as_dot(view: View) -> str:
    content = view.content
    if isinstance(content, TreeView):
        body = list(_tree(content, "n"))
    elif isinstance(content, BarView):
        body = list(_bars(content))
    elif isinstance(content, PartitionView):
        body = list(_reduced_graph(content))
    else:
        body = [*(_bipartite(content) if content.as_graph else ()), _grid(content)]
    settings = (
        f"rankdir=LR; splines=line; nodesep=0.1; ranksep=1; "
        f"labelloc=t; label={_quoted(view.caption)};"
    )
    return "\n  ".join(["graph witness {", settings, *body]) + "\n}\n"
