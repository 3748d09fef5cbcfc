"""Writing a bundle. Each piece is written aside as it comes, and `finish` puts all in place."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from concept_encodings.claims import VERSION as ENCODING_VERSION
from verifier.bundles.page import Claim, page
from verifier.bundles.shipped import THEOREM, checker_files
from verifier.checking.reference import folder, statements
from verifier.checking.tables import table_of
from verifier.engines.result import Result
from verifier.model.concept_class import ConceptClass, path_of
from verifier.model.labelled import flags_of
from verifier.render.text import read_as
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike
from verifier.runtime.folders import OutputFolder, digest_of
from verifier.runtime.plain import Json


def compressed(value: Json) -> bytes:
    return gzip.compress(json.dumps(value, separators=(",", ":")).encode(), 6, mtime=0)


def proves(certificates: PathLike | None, prove: bool | None) -> bool | None:
    if certificates is not None and prove is False:
        raise InputError("certificates need the proofs that --no-prove turns off")
    return prove if certificates is None else True


@contextmanager
def open_bundle(
    path: PathLike, inputs: Iterable[object] = (), needs: Iterable[str] = ()
) -> Iterator["Bundle"]:
    """Open it before long work: it refuses a folder where it would replace other files."""
    names = (folder.PAGE, *dict(checker_files()), *needs)
    with OutputFolder(path, folder.LIST, folder.FORMAT, names, inputs) as output:
        yield Bundle(output)


@contextmanager
def bundle_if_asked(
    path: PathLike | None, inputs: Iterable[object] = ()
) -> Iterator["Bundle | None"]:
    if path is None:
        yield None
        return
    with open_bundle(path, inputs) as bundle:
        yield bundle


class Bundle:
    def __init__(self, output: OutputFolder) -> None:
        self.output = output
        self.claims: list[Claim] = []
        self.notes: list[str] = []  # on what it leaves out
        self._by_content: dict[str, str] = {}

    def add_matrix(self, data: ConceptClass) -> str:
        digest = str(table_of(data).fingerprint()["sha256"])
        if digest not in self._by_content:
            self._add_once("matrix-", ".json" if flags_of(data) else ".rows", table_of(data).text())
        return self._by_content[digest]

    def add_value(self, data: ConceptClass, certificate: Json, name: str, source: str = "") -> str:
        """`name` is for the certificate's file, and `source` says where the class is from."""
        stem = re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")[-100:]
        content = (json.dumps(certificate, separators=(",", ":")) + "\n").encode()
        matrix, file = self.add_matrix(data), self.output.add_like(stem, ".json", content)
        source = source or (path.name if (path := path_of(data)) else "")
        self.claims.append(
            Claim(
                {"kind": "value", "matrix": matrix, "certificate": file},
                statements.of_value(certificate, matrix),
                certificate["question"],
                f"{source} ({read_as(data)})" if source else read_as(data),
            )
        )
        return file

    def add_results(self, results: Mapping[str, Result], source: str = "") -> list[str]:
        return [
            self.add_value(result._question.original, result.certificate, name, source)
            for name, result in results.items()
            if result.certificate is not None
        ]

    def add_cases(self, cases: Iterable[tuple[Json, Json]]) -> list[Json]:
        """Each case with the outcome of the job that ruled it out."""
        return [
            case | {"file": self._add_once("proofs/", ".json.gz", outcome["kept"])}
            for case, outcome in cases
        ]

    def add_theorem(self, kind: str, **fields: object) -> None:
        entry = {"kind": kind, "encoding_version": ENCODING_VERSION, **fields}
        subject = str(fields.get("claim", "ldim halfgraph"))
        self.claims.append(Claim(entry, statements.of_theorem(entry), subject))

    def finish(self) -> None:
        if not self.claims:
            self.notes.append("nothing was proved, so no bundle is written")
            return
        for name, content in checker_files():
            self.output.add(name, content)
        self.output.add(folder.PAGE, page(self.claims, THEOREM in self.output.files).encode())
        entries = [claim.entry for claim in self.claims]
        self.output.put_in_place(version=folder.least_version(entries), claims=entries)

    def _add_once(self, prefix: str, suffix: str, content: bytes) -> str:
        if (digest := digest_of(content)) not in self._by_content:
            self._by_content[digest] = self.output.add_like(prefix + digest[:16], suffix, content)
        return self._by_content[digest]
