"""A name in LaTeX is readable, and is never a command."""

import re
import shutil
import subprocess

import pytest

import verifier
from verifier.render.latex import latex_text

TYPESET = [
    text
    for text in map(latex_text, map(chr, range(0x20, 0x3000)))
    if not text.startswith(latex_text("[U+"))
]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("x1∧¬x2", r"x1\ensuremath{\wedge}\ensuremath{\neg}x2"),
        ("x₁²", r"x\textsubscript{1}\textsuperscript{2}"),
        ("Re\u0301nyi", r"R\'{e}nyi"),
        (r"\wedge$", r"\char92{}wedge\char36{}"),
        ("犬", r"\char91{}U+72AC\char93{}"),
        ("\uff3cinput", r"\char91{}U+FF3C\char93{}input"),  # a wide backslash
        ("\u1fef", r"\char96{}"),  # its normal form is in ASCII
    ],
)
def test_spelling(name, expected):
    assert latex_text(name) == expected


def test_no_character_brings_a_special_one_or_an_open_group():
    every = latex_text("".join(map(chr, range(0x20, 0x20000))))
    ours = r"""\\char\d+\{\}|\\ensuremath\{\\[A-Za-z]+\}|\{\\(ss|o|O|ae|AE|oe|OE)\}"""
    wrapped = r"""\\(textsu(b|per)script|[`'^~="urvc])\{[\w+=()]*\}"""
    roman = r"\\textnormal\{\\(l|L|H\{[oOuU]\})\}"
    rest = re.sub(wrapped, "", re.sub(f"{ours}|{roman}", "", every))
    assert re.fullmatch(r"[A-Za-z0-9 .,:()/=+]*", rest)


@pytest.mark.parametrize(
    "family",
    [
        "literal-conjunctions 2",
        "monotone-dnf 3 2",
        "halfplanes 3",
        "boxes 2 2",
        "interval-unions 4 2",
    ],
)
def test_our_own_names_need_no_code_point(family):
    data = verifier.generate(*family.split())
    for each in (data, data.complement(), data.differences(), data.intersections()):
        assert "U+" not in latex_text("".join([*each.concept_names, *each.point_names]))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_every_command_compiles_with_no_package(tmp_path):
    lines = [r"\documentclass{article}\begin{document}\ttfamily", *TYPESET, r"\end{document}"]
    (tmp_path / "a.tex").write_text("\n".join(lines))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert "Missing character" not in (tmp_path / "a.log").read_text()
