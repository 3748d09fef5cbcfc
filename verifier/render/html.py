"""Parts of a self-contained page, or of a cell in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

from verifier.render.layout import lay_out
from verifier.render.scene import as_svg
from verifier.render.views import View
from verifier.runtime.words import printable

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; }
main { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1 { overflow-wrap: anywhere; }
table { border-collapse: collapse; }
th, td { text-align: left; padding: 0.15rem 1.5rem 0.15rem 0; border-bottom: 1px solid #ddd; }
figure { margin: 0 0 1.5rem; overflow-x: auto; }
.wide { overflow-x: auto; }
.wide td { font-variant-numeric: tabular-nums; }
svg { max-width: 100%; height: auto; }
"""


def table(rows: Sequence[Sequence[str]]) -> str:
    tags = ["th", *["td"] * len(rows)]
    lines = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for tag, row in zip(tags, rows, strict=False)
    )
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def wide_table(rows: Sequence[Sequence[str]]) -> str:
    """It scrolls sideways by itself where the page is too narrow."""
    return f'<div class="wide">{table(rows)}</div>'


def embedded(svg: str) -> str:
    """An SVG document of our own, without the prologue that HTML has no place for."""
    return f"<figure>{svg[svg.index('<svg') :]}</figure>"


def preformatted(lines: Iterable[str]) -> str:
    return "<pre>" + escape("\n".join(lines)) + "</pre>"


def figure(view: View) -> str:
    return f"<figure>{as_svg(lay_out(view))}</figure>"


def element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>"


def folded(summary: str, body: str, is_open: bool) -> str:
    return f"<details{' open' * is_open}>{element('summary', summary)}{body}</details>"


def page(name: str, body: str) -> str:
    title = escape(printable(name))
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<style>{_STYLE}</style></head>\n<body><main><h1>{title}</h1>\n"
        f"{body}\n</main></body></html>\n"
    )
