"""The files of a bundle. Only those that its list names are read, and none is ever run."""

import gzip
import hashlib
import io
import re
import zlib
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from .cells import Cells
from .certificate import parse
from .fields import RejectedError, array, record, require, shown
from .table import Table

FORMAT = "verifier-bundle"
LIST = "bundle.json"
PAGE = "CLAIMS.md"

MakeTable = Callable[[Sequence[tuple[int, ...]], int], Table]

NAME = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*", re.ASCII)
_NEW_WORDS = re.compile("uniform|maximum|ample|intersection_closed|antichain|binom")
_MAX_BYTES = 1 << 30
_MAX_SIDE = 50_000_000
_MAX_EXPANSION = 200


class Folder:
    def __init__(self, path: Path, make_table: MakeTable) -> None:
        self._path = path.resolve()
        self._make_table = make_table
        keys = ("format", "version", "claims", "files")
        listing: Any = parse(self._bytes(LIST))
        require(type(listing) is dict and listing.get("format") == FORMAT, "it is not a bundle")
        version = listing.get("version")
        require(
            type(version) is int and version in (1, 2), "its version is unknown to this release"
        )
        _, _, self.claims, self._digests = record(listing, "a bundle", *keys)
        require(type(self._digests) is dict, "the files must be listed with their digests")
        require(version >= least_version(self.claims), "its claims need a later version")
        for name in self._digests:
            self.content(name)

    def content(self, name: object) -> bytes:
        if type(name) is not str or name not in self._digests:
            raise RejectedError(f"the file {shown(name)} is not listed")
        content = self._bytes(name)
        require(hashlib.sha256(content).hexdigest() == self._digests[name], f"{name} was altered")
        return content

    def json(self, name: object) -> Any:
        content = self.content(name)
        if content.startswith(b"\x1f\x8b"):
            limit = min(_MAX_BYTES, max(1 << 22, _MAX_EXPANSION * len(content)))
            try:
                content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
            except (OSError, EOFError, zlib.error):
                raise RejectedError(f"{name} is damaged") from None
            require(len(content) <= limit, f"{name} expands too far")
        return parse(content)

    def table(self, name: object, *, any_cells: bool = False) -> Table:
        """Only a claim about one value may be of a class that is not 0/1."""
        content = self.content(name)
        suffix = "json" if any_cells and str(name).endswith(".json") else "rows"
        try:
            is_plain = suffix == "rows"
            table = (
                self._make_table(*read_rows(content)) if is_plain else Cells.read(parse(content))
            )
        except ValueError:
            raise RejectedError(f"{name} is not a matrix as the digest has it") from None
        # This rules out every other spelling, such as a leading zero or a missing line.
        digest = hashlib.sha256(content).hexdigest()
        is_canonical = table.fingerprint()["sha256"] == digest
        require(is_canonical, f"{name} is not a matrix as the digest has it")
        # A claim knows its matrix by this name alone.
        is_named = re.fullmatch(rf"matrix-{digest[:16]}(-[0-9]+)?\.{suffix}", str(name))
        require(bool(is_named), f"{name} is not named by its digest, which starts {digest[:16]}")
        return table

    def _bytes(self, name: str) -> bytes:
        require(bool(NAME.fullmatch(name)), f"{shown(name)} is no name for a file of a bundle")
        path = self._path / name
        try:
            require(path.resolve() == path and path.is_file(), f"{name} is missing, or is a link")
            require(path.stat().st_size <= _MAX_BYTES, f"{name} is too large")
            return path.read_bytes()
        except (OSError, RuntimeError):
            raise RejectedError(f"{name} cannot be read") from None


def least_version(claims: Any) -> int:
    """Version 2 added the claims about one size, classes that are not 0/1, and the conditions and
    `binom` within claims."""
    entries = [each for each in array(claims, "the claims") if type(each) is dict]
    return 1 + any(
        each.get("kind") == "one-size"
        or str(each.get("matrix")).endswith(".json")
        or _NEW_WORDS.search(str(each.get("claim")))
        for each in entries
    )


def read_rows(content: bytes) -> tuple[list[tuple[int, ...]], int]:
    """The rows and the number of points, from the text that a digest covers."""
    (height, points), *rows = (tuple(map(int, line.split())) for line in content.splitlines())
    in_order = all(a < b for row in rows for a, b in pairwise((-1, *row, points)))
    if not (in_order and 0 < height == len(rows) and 0 < points <= _MAX_SIDE):
        raise ValueError("the rows do not fit the first line")
    return rows, points
