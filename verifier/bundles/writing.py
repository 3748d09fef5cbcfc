"""Writing a bundle. Nothing is written before `finish`, so failed work spoils no earlier one."""

import gzip
import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.metadata import version
from itertools import chain, count
from pathlib import Path

import concept_encodings
from concept_encodings.claims import VERSION as ENCODING_VERSION
from verifier.checker import folder, statements
from verifier.checker.bundle import CLAIM_MARK
from verifier.concept_class import ConceptClass
from verifier.errors import InputError
from verifier.files import PathLike, file_of, make_folder, require_writable, write_atomically
from verifier.plain import Json
from verifier.result import Result
from verifier.words import printable

_HERE = Path(__file__).parent
_OWN_NAMES = ("check.py", "checker", "concept_encodings", folder.PAGE, folder.LIST)
# Release 0.1.0 wrote loose certificates, which start so, and replaced them on a rerun.
_LOOSE_CERTIFICATE = b'{"format": "verifier-certificate", '
_ABOUT_LEAN = """

`lean/Theorem.lean` has as much of this as Lean covers: both bounds for the Littlestone dimension,
unless its proof is clausal, and otherwise the lower bound. Run `lake build` in `lean/`. For that
theorem you trust only Lean's kernel, and `lean/Verified/Definitions.lean`."""


def compressed(value: Json) -> bytes:
    return gzip.compress(json.dumps(value, separators=(",", ":")).encode(), 6, mtime=0)


class Bundle:
    """Open it before long work: it refuses a folder where it would replace other files."""

    def __init__(self, path: PathLike, inputs: tuple[object, ...] = ()) -> None:
        self._path, self._inputs = Path(path), inputs
        self._files: dict[str, bytes] = {}
        self._claims: list[Json] = []
        self._lines: list[str] = []
        self.statements: list[str] = []
        self.notes: list[str] = []  # on what it leaves out
        make_folder(path)
        self._before = _listed_in(self._path)
        for name in _OWN_NAMES:
            is_ours = any(old.partition("/")[0] == name for old in self._before)
            if not is_ours and (self._path / name).exists():
                raise InputError(f"cannot write a bundle in {path}: it would replace {name}")
        require_writable(self._path / folder.LIST, inputs=inputs)

    def add_file(self, name: str, content: bytes) -> str:
        if not self._is_free(name, content):
            raise InputError(f"cannot write a bundle in {self._path}: it would replace {name}")
        self._files[name] = content
        return name

    def _is_free(self, name: str, content: bytes) -> bool:
        path = self._path / name
        if name in self._before or not path.exists():
            return True
        old = path.read_bytes() if path.is_file() else b""
        return old == content or old.startswith(_LOOSE_CERTIFICATE)

    def add_matrix(self, data: ConceptClass) -> str:
        name = f"matrix-{str(data._table.fingerprint()['sha256'])[:16]}.rows"
        if name not in self._files:
            lines = [(data.rows, data.points), *data._table.rows]
            self.add_file(name, "".join(" ".join(map(str, line)) + "\n" for line in lines).encode())
        return name

    def add_value(self, data: ConceptClass, certificate: Json, name: str, label: str = "") -> str:
        """`name` is for the certificate's file, and `label` says where the class is from."""
        stem = re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")[:100] or "certificate"
        names = chain([f"{stem}.json"], (f"{stem}-{number}.json" for number in count(2)))
        content = (json.dumps(certificate, separators=(",", ":")) + "\n").encode()
        unused = (name for name in names if name not in self._files and name != folder.LIST)
        file = next(name for name in unused if self._is_free(name, content))
        matrix = self.add_matrix(data)
        self.add_file(file, content)
        entry = {"kind": "value", "matrix": matrix, "certificate": file}
        self._claim(entry, statements.of_value(certificate, matrix))
        if label:
            self._lines.append(f"  The class is `{printable(label).replace('`', '?')}`.")
        return file

    def add_results(self, results: Mapping[str, Result]) -> list[str]:
        return [
            self.add_value(result._question.original, result.certificate, name)
            for name, result in results.items()
            if result.certificate is not None
        ]

    def add_cases(self, cases: Iterable[tuple[Json, Json]]) -> list[Json]:
        """Each case with the outcome of the job that ruled it out."""
        listed = []
        for case, outcome in cases:
            name = f"proofs/{_digest(outcome['kept'])[:16]}.json.gz"
            listed.append(case | {"file": self.add_file(name, outcome["kept"])})
        return listed

    def add_theorem(self, kind: str, **fields: object) -> None:
        entry = {"kind": kind, "encoding_version": ENCODING_VERSION, **fields}
        self._claim(entry, statements.of_theorem(entry))

    def finish(self) -> None:
        for name, source in _sources():
            self.add_file(name, source.read_bytes())
        claims = "\n".join(self._lines) or "Nothing was established, so the check fails."
        if "lean/Theorem.lean" in self._files:
            claims += _ABOUT_LEAN
        page = (_HERE / "page.md").read_text(encoding="utf-8")
        self.add_file(
            folder.PAGE, page.format(version=version("concept-verifier"), claims=claims).encode()
        )
        if not self._claims:
            self.notes.append("the bundle claims nothing, so a check of it fails")
        for name in self._files:
            make_folder((self._path / name).parent)
            require_writable(self._path / name, inputs=self._inputs)
        for name, content in self._files.items():
            write_atomically(self._path / name, content, compress=False)
        digests = {name: _digest(content) for name, content in self._files.items()}
        listing = {"format": folder.FORMAT, "version": folder.VERSION, "claims": self._claims}
        text = json.dumps(listing | {"files": digests}, indent=1)
        write_atomically(self._path / folder.LIST, text + "\n")
        self._remove_stale_files()

    def _remove_stale_files(self) -> None:
        """Those of the earlier bundle, unless they were changed since, or are being read."""
        inputs = set(map(file_of, self._inputs))
        for name in self._before.keys() - {folder.LIST, *self._files}:
            path = self._path.resolve() / name
            is_plain = path.resolve() == path and path.is_file() and path not in inputs
            if is_plain and _digest(path.read_bytes()) == self._before[name]:
                path.unlink()

    def _claim(self, entry: Json, statement: str) -> None:
        self._claims.append(entry)
        self.statements.append(statement)
        self._lines.append(CLAIM_MARK + statement)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _listed_in(path: Path) -> dict[str, object]:
    """The files of the bundle that is there, if one is, with their digests."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        listing = json.loads((path / folder.LIST).read_bytes())
        if listing["format"] == folder.FORMAT:
            inside = {
                n: digest for n, digest in listing["files"].items() if folder.NAME.fullmatch(n)
            }
            return inside | {folder.LIST: None}
    return {}


def _sources() -> Iterator[tuple[str, Path]]:
    yield "check.py", _HERE / "check.py"
    for root in (Path(folder.__file__).parent, Path(concept_encodings.__file__).parent):
        yield from (
            (str(path.relative_to(root.parent)), path) for path in sorted(root.rglob("*.py"))
        )
