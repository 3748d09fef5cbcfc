"""The manual's `console` and `python` examples run as written, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import verifier
from locations import ROOT
from verifier.theorems.inequalities import evaluate

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "console") or blocks(page, "python")],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def output(*command):
        run = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert run.returncode == 0, (command, run.stderr)
        return run.stdout.splitlines()

    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, *shown = example.splitlines()
        printed = output("sh", "-c", command)
        assert [line for line in shown if line not in printed] == [], printed
    for program in blocks(page, "python"):
        output(sys.executable, "-c", program)


def test_each_arrow_of_the_figure_is_a_proved_bound():
    figure = (ROOT / "docs/inequalities.dot").read_text()
    arrows = re.findall(r'(\w+) -> (\w+)(?: \[label=" (.*?)")?', figure)
    drawn = {f"{a} <= {(formula or 'n').replace('n', b)}" for a, b, formula in arrows}
    proved = evaluate({name: (1, 1) for arrow in arrows for name in arrow[:2]})
    assert drawn and drawn <= {bound.statement for bound in proved}
    assert (ROOT / "docs/inequalities.svg").read_text().count('class="edge"') == len(arrows)


def test_the_citation_is_of_this_release():
    assert f"version: {verifier.__version__}" in (ROOT / "CITATION.cff").read_text().splitlines()


def test_links():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(
            r"\]\((?!https:)(.*?)\)", re.sub(r"(?s)```.*?```", "", page.read_text())
        )
    ]
    assert links
    for page, link in links:
        file, _, anchor = link.partition("#")
        text = (page.parent / file if file else page).read_text()
        headings = re.findall(r"(?m)^#+ (.*)", text)
        anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]
        assert not anchor or anchor in anchors, link
