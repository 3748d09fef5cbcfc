"""The format that a file declares, by its suffix or by how it opens."""

import re
from itertools import islice

from verifier.formats.catalogue import FORMATS, KONECT
from verifier.formats.delimited import SAMPLE_LINES
from verifier.formats.source import Source
from verifier.runtime.errors import InputError

_OPENING_WIDTH = 10_000  # characters of a line
_IN_BARE_NUMBERS = "0123456789.,; \t\n"  # every opening has some other character
_DOT_COMMENTS = r"(?:(?://|#).*\n\s*|/\*(?s:.*?)\*/\s*)*+"
_INDEX = r"(?:[0-9]+|[\w.]+\([0-9]+\))"  # 3, or np.int32(3)
_DIMACS_COMMENTS = r"(?:(?:c\b.*|[#%].*|[ \t]*)\n)*+"
OPENINGS = {
    "edges": KONECT,
    "adjlist": r"#.*\n# GMT .*\n#",
    "cxt": r"B[ \t]*\n.*\n\s*[0-9]+\s*\n\s*[0-9]*\s*\n",
    "mtx": r"(?i)%%? ?matrixmarket\s+matrix|%%matrixm",
    "hgr": _DIMACS_COMMENTS + r"p\s+hs\s",
    "dimacs": _DIMACS_COMMENTS + r"p[ \t]+[a-z]+[ \t]+[0-9]+[ \t]+[0-9]+\s*\n",
    "pajek": r"(?i)(?:[%#].*\n\s*)*+\*(?:vertices|network)",
    "graphml": r"(?s)(?=<).*<graphml\b",
    "gml": r"(?:(?:Creator|Version|#).*\n\s*)*+graph\s*\[",
    "json": r'(?:\[\s*)?\{\s*"[^"]*"\s*:|\[\s*"',
}
# Formats that are known only so as not to be taken for another.
_NOT_READ = {
    _DOT_COMMENTS + r"(?:strict\s+)?(?:di)?graph\b[^{\n]*\s*\{": "a DOT graph",
    r"(?:#.*\n)*+LEDA\.GRAPH": "a LEDA graph",
    r"# (?:[0-9]+|\S+(?=\n\D))\n(?:[^#\s]+(?: \S+)?\n)+# \S+\n[^#\s]": "an LGL graph",
    r"(?i)(?:%.*\n\s*)*+@relation\b": "an ARFF table",
    r"(?:[0-9]+(?: \D.*)?\n)+#\n[0-9]+ [0-9]": "a TGF graph",
    r"(?:#.*\n)*# type: sparse ": "a sparse matrix of Octave",
    r"(?:#.*\n)?# name: .*\n# type: (?s:.*)\n# name: ": "several variables of Octave",
    r"(?i)dl[\s,]+n\s*=": "a UCINET network",
    r"Graph [0-9]+, order [0-9]+\.\n(?![^\n]*:|[01 ]+\n)": "a listing by nauty",
    rf"(?:.*\n){{0,4}}? *\({_INDEX}, ?{_INDEX}\)[ \t]+[-\w.+]+\n": "a printed sparse matrix",
    r"<(?:[?!]|(?:html|table|gexf|graph)\b)": "XML or HTML",
}


def declared_format(source: Source) -> str | None:
    """The format that the file's name or opening gives away."""
    for name, format in FORMATS.items():
        if source.suffix in format.suffixes:
            return name
    if source.content.startswith(b"\x93NUMPY"):
        return "npy"
    if source.content.startswith(b"PK\x03\x04"):
        return "xlsx" if b"xl/workbook" in source.content else "npz"
    if not source.text or source.text.isspace():
        raise InputError("it holds no data")
    head = (line[:_OPENING_WIDTH] for _, line in islice(source.lines(), SAMPLE_LINES))
    opening = "\n".join(head).lstrip() + "\n"
    if not opening.strip(_IN_BARE_NUMBERS):
        return None
    from verifier.formats.graphs import adjacency_lists, graph6

    for name, pattern in OPENINGS.items():
        if re.match(pattern, opening):
            return name
    if graph6.recognises(source):
        return "graph6"
    if adjacency_lists.recognises(source):
        return "adjlist"
    for pattern, what in _NOT_READ.items():
        if re.match(pattern, opening):
            raise InputError(f"it looks like {what}, which is not read: save a table or edges")
    return None
