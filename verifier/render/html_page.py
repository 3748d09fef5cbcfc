"""Results as HTML: a self-contained page, or a fragment for a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from verifier import words
from verifier.api.counterexamples import ExtremalResult, RefuteResult
from verifier.api.good_sets import SetResult
from verifier.api.hodges import HodgesResult
from verifier.api.report import Report
from verifier.assurance import LEGEND
from verifier.render import phrases
from verifier.render.counterexample_text import extremal_lines, refute_lines
from verifier.render.good_text import set_result_lines
from verifier.render.hodges_text import bound_rows, hodges_lines, quantity_rows, verdict
from verifier.render.layout import lay_out
from verifier.render.scene import as_svg
from verifier.render.text import summary_lines
from verifier.render.witness_views import view_of
from verifier.result import Result

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; }
main { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1 { overflow-wrap: anywhere; }
table { border-collapse: collapse; }
th, td { text-align: left; padding: 0.15rem 1.5rem 0.15rem 0; border-bottom: 1px solid #ddd; }
figure { margin: 0 0 1.5rem; overflow-x: auto; }
svg { max-width: 100%; height: auto; }
"""


def _table(rows: Sequence[Sequence[str]]) -> str:
    tags = ["th", *["td"] * len(rows)]
    lines = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for tag, row in zip(tags, rows, strict=False)
    )
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def _preformatted(lines: Iterable[str]) -> str:
    return "<pre>" + escape("\n".join(lines)) + "</pre>"


def _figure(result: Result) -> str:
    view = view_of(result.question, result.witness, result.parameters, result._data)
    return f"<figure>{as_svg(lay_out(view))}</figure>"


def _pictures(results: Mapping[str, Result]) -> Iterable[str]:
    for result in results.values():
        yield (
            f"<h3>{escape(phrases.title(result.question, result.dual, result.parameters))}</h3>"
            f"{_figure(result)}"
        )


def _report_body(report: Report) -> str:
    return "\n".join(
        [
            f"<p>Read as: {escape(report.results['ldim'].read_as)}</p>",
            f"<h2>Quantities</h2>{_table(quantity_rows(report.results))}<p>{LEGEND}</p>",
            f"<h2>Bounds</h2>{_table(bound_rows(report.bounds))}<p>{verdict(report.holds)}</p>",
            "<h2>Witnesses</h2>",
            *_pictures(report.results),
        ]
    )


def report_page(report: Report, name: str) -> str:
    title = escape(words.printable(name))
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<style>{_STYLE}</style></head>\n<body><main><h1>{title}</h1>\n"
        f"{_report_body(report)}\n</main></body></html>\n"
    )


def fragment(value: object) -> str | None:
    if isinstance(value, SetResult) and value.tested is not None:
        return _preformatted(set_result_lines(value))
    if isinstance(value, Result):
        return _preformatted(summary_lines(value)) + _figure(value)
    if isinstance(value, HodgesResult):
        return _preformatted(hodges_lines(value))
    if isinstance(value, RefuteResult):
        return _preformatted(refute_lines(value))
    if isinstance(value, ExtremalResult):
        return _preformatted(extremal_lines(value))
    return _report_body(value) if isinstance(value, Report) else None
