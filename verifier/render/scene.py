"""A picture as shapes, and its SVG and TikZ. Lengths are in points, and y grows downward."""

import html
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from verifier.render.latex import latex_text
from verifier.runtime.words import printable

Colour = Literal["ink", "accent", "faint", "paper", "medium", "light", "pale"]
Anchor = Literal["start", "middle", "end"]

FONT_SIZE = 9
CHARACTER_WIDTH = 5.5
_MARGIN = 8
_COLOURS = {"ink": "222222", "accent": "2166AC", "faint": "B8B8B8", "paper": "FFFFFF"}
_COLOURS |= {"medium": "5E9BCF", "light": "A6CBE8", "pale": "E1EDF7"}


@dataclass
class Scene:
    lines: list[tuple[float, float, float, float, Colour, bool]] = field(default_factory=list)
    boxes: list[tuple[float, float, float, float, Colour, Colour | None]] = field(
        default_factory=list
    )
    texts: list[tuple[float, float, str, Anchor, bool]] = field(default_factory=list)
    width: float = 0
    height: float = 0

    def line(
        self, x1: float, y1: float, x2: float, y2: float, colour: Colour, *, dashed: bool = False
    ) -> None:
        self.lines.append((x1, y1, x2, y2, colour, dashed))
        self._reach(max(x1, x2), max(y1, y2))

    def box(
        self, x: float, y: float, width: float, height: float, fill: Colour, border: Colour | None
    ) -> None:
        self.boxes.append((x, y, width, height, fill, border))
        self._reach(x + width, y + height)

    def text(
        self, x: float, y: float, text: str, anchor: Anchor = "start", *, upward: bool = False
    ) -> None:
        """`y` is the middle of the line of text."""
        self.texts.append((x, y, printable(text), anchor, upward))
        share = 0 if upward else {"start": 1, "middle": 0.5, "end": 0}[anchor]
        self._reach(x + share * text_width(text), y + FONT_SIZE / 2)

    def _reach(self, x: float, y: float) -> None:
        self.width, self.height = max(self.width, x), max(self.height, y)


def text_width(text: str) -> float:
    return CHARACTER_WIDTH * sum(
        1 + (unicodedata.east_asian_width(c) in "WF") for c in printable(text)
    )


def as_svg(scene: Scene) -> str:
    width, height = scene.width + 2 * _MARGIN, scene.height + 2 * _MARGIN
    corner = f'x="{-_MARGIN}" y="{-_MARGIN}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}pt" height="{height:g}pt" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width:g} {height:g}" font-family="monospace" '
        f'font-size="{FONT_SIZE}" stroke-width="0.7" fill="#{_COLOURS["ink"]}">',
        f'<rect {corner} width="{width:g}" height="{height:g}" fill="#{_COLOURS["paper"]}"/>',
    ]
    for x1, y1, x2, y2, colour, dashed in scene.lines:
        dashes = ' stroke-dasharray="3 2"' if dashed else ""
        parts.append(
            f'<path d="M{x1:g} {y1:g}L{x2:g} {y2:g}" stroke="#{_COLOURS[colour]}"{dashes}/>'
        )
    for x, y, w, h, fill, border in scene.boxes:
        paint = f'fill="#{_COLOURS[fill]}"' + (f' stroke="#{_COLOURS[border]}"' if border else "")
        parts.append(f'<rect x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}" {paint}/>')
    for x, y, text, anchor, upward in scene.texts:
        turn = f' transform="rotate(-90 {x:g} {y:g})"' if upward else ""
        place = f'x="{x:g}" y="{y + FONT_SIZE / 3:g}" text-anchor="{anchor}"{turn}'
        parts.append(f"<text {place}>{html.escape(text)}</text>")
    return "\n".join([*parts, "</svg>\n"])


def as_tikz(scene: Scene) -> str:
    """A whole document; the colours and the tikzpicture can be copied into a paper."""
    page = (
        f"paperwidth={scene.width + 4 * _MARGIN:g}pt,paperheight={scene.height + 4 * _MARGIN:g}pt"
    )
    parts = [
        r"\documentclass{article}",
        rf"\usepackage[{page},margin={_MARGIN}pt]{{geometry}}",
        r"\usepackage{tikz}",
        r"\pagestyle{empty}",
        r"\begin{document}\noindent",
        *(rf"\definecolor{{{name}}}{{HTML}}{{{value}}}%" for name, value in _COLOURS.items()),
        r"\begin{tikzpicture}[x=1pt,y=-1pt,line width=0.7pt,inner sep=0pt,"
        # The room for names is worked out for this size, whatever that of the paper.
        rf"font=\fontsize{{{FONT_SIZE}}}{{{FONT_SIZE}}}\selectfont\ttfamily\frenchspacing]",
    ]
    for x1, y1, x2, y2, colour, dashed in scene.lines:
        parts.append(rf"\draw[{colour}{',dashed' * dashed}] ({x1:g},{y1:g}) -- ({x2:g},{y2:g});")
    for x, y, w, h, fill, border in scene.boxes:
        paint = rf"\draw[{border},fill={fill}]" if border else rf"\fill[{fill}]"
        parts.append(rf"{paint} ({x:g},{y:g}) rectangle ++({w:g},{h:g});")
    for x, y, text, anchor, upward in scene.texts:
        side = {"start": "mid west", "middle": "mid", "end": "mid east"}[anchor]
        parts.append(
            rf"\node[anchor={side}{',rotate=90' * upward}] at ({x:g},{y:g}) {{{latex_text(text)}}};"
        )
    return "\n".join([*parts, r"\end{tikzpicture}", "\\end{document}\n"])
