"""Count the lines that each kind of claim trusts, with the reference checker and with Lean."""

import ast
from collections.abc import Iterable
from pathlib import Path

import concept_encodings
from common import print_header, print_row
from verifier import lean
from verifier.checking import reference as checker

_REFERENCE, _LEAN = Path(checker.__file__).parent, Path(lean.__file__).parent
_ENCODINGS = Path(concept_encodings.__file__).parent

_ENVELOPE = [_REFERENCE / f"{name}.py" for name in ("certificate", "fields", "rules", "table")]
_FOLDER = [_REFERENCE / f"{name}.py" for name in ("bundle", "folder", "statements")]
_DEFINITIONS = [_LEAN / "Verified/Definitions.lean"]
_CARRIERS = [
    *(_LEAN / name for name in ("Main.lean", "Verified/Reader.lean", "Verified/Statements.lean")),
    *(_LEAN / f"{name}.py" for name in ("certificates", "statements", "executable")),
]


def rules(*names: str) -> set[Path]:
    """These modules of the reference checker, with those that they import."""
    found, pending = set(_ENVELOPE), [_REFERENCE / f"{name}.py" for name in names]
    while pending:
        if (file := pending.pop()) not in found:
            found.add(file)
            nodes = ast.walk(ast.parse(file.read_text()))
            pending += [
                _REFERENCE / f"{node.module or imported.name}.py"
                for node in nodes
                if isinstance(node, ast.ImportFrom) and node.level
                for imported in node.names
            ]
    return found - set(_ENVELOPE)


def every_size() -> set[Path]:
    claims = [f"claims/{name}" for name in ("every_size", "names", "parser", "rebuilding", "terms")]
    circuits = [
        "circuit",
        "model",
        "quantity",
        "unknown_class",
        "halfgraph/__init__",
        "vc/__init__",
    ]
    encodings = {_ENCODINGS / f"{name}.py" for name in claims + circuits}
    return {_REFERENCE / "theorems.py", *rules("clausal"), *encodings}


def lines(files: Iterable[Path]) -> int:
    return sum(len(file.read_text().splitlines()) for file in files)


def main() -> None:
    of_bundles = [*_CARRIERS, _LEAN / "claims.py"]
    print_header("Claim", "Reference: rules and encodings", "Lean: definitions", "Lean: carriers")
    for claim, reference, carriers in [
        *((f"`{name}`", rules(name), _CARRIERS) for name in ("ldim", "vc", "halfgraph", "good")),
        ("`every-size`", every_size(), of_bundles),
        ("`extremal`", every_size() | rules("hodges", "ldim", "halfgraph"), of_bundles),
    ]:
        print_row(claim, lines(reference), lines(_DEFINITIONS), lines(carriers))
    print(f"\nBoth: {lines(_ENVELOPE)} for a certificate, and {lines(_FOLDER)} more for a bundle")


if __name__ == "__main__":
    main()
