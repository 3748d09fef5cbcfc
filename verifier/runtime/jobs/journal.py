"""Records in a JSON Lines file that only grows, so that a killed run loses none."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike, lock, writing
from verifier.runtime.plain import Json


@dataclass(frozen=True)
class Layout:
    format: str
    version: int
    fits: Callable[[Json], bool]  # whether a record has the fields that its reader needs
    older: tuple[int, ...] = ()  # the versions that are still read


class Journal:
    """Each record has a `key`, and the file's `format`, and a `version`."""

    def __init__(self, stream: BinaryIO | None, layout: Layout) -> None:
        self._stream = stream
        self._fits = layout.fits
        self._stamp = {"format": layout.format, "version": layout.version}
        self._readable = [self._stamp | {"version": v} for v in (*layout.older, layout.version)]
        self.records: dict[str, Json] = {}

    def append(self, key: str, record: Json) -> None:
        before, self.records[key] = self.records.get(key), self._stamp | {"key": key} | record
        if self._stream is not None and self.records[key] != before:
            line = json.dumps(self.records[key]).encode() + b"\n"
            with writing(self._stream.name):
                while line:  # past the buffer, which would try a failed write again on closing
                    line = line[os.write(self._stream.fileno(), line) :]
                os.fsync(self._stream.fileno())

    def load(self, stream: BinaryIO, name: str) -> None:
        stream.seek(0)
        openings = [json.dumps(stamp)[:-1].encode() for stamp in self._readable]
        for number, line in enumerate(stream.readlines(), 1):
            try:
                record = json.loads(line)
                stamp = {field: record[field] for field in self._stamp if self._fits(record)}
                self.records[record["key"]] = record
            except (ValueError, LookupError, TypeError, RecursionError):
                is_ours = any(opening.startswith(line[: len(opening)]) for opening in openings)
                if is_ours and not line.endswith(b"\n"):
                    stream.truncate(stream.tell() - len(line))  # a kill cut our last line short
                    return
                stamp = {}
            if stamp not in self._readable:
                versions = " or ".join(str(each["version"]) for each in self._readable)
                expected = f"{self._stamp['format']} record of version {versions}"
                raise InputError(f"{name}, line {number}: it is not a {expected}")
            if not line.endswith(b"\n"):
                os.write(stream.fileno(), b"\n")


@contextmanager
def open_journal(path: PathLike | None, layout: Layout) -> Iterator[Journal]:
    """Without a path, records are kept in memory only."""
    if path is None:
        yield Journal(None, layout)
        return
    with writing(path):
        stream = Path(path).open("a+b")  # noqa: SIM115 (entered below)
    with stream:
        lock(stream.fileno(), path)
        journal = Journal(stream, layout)
        journal.load(stream, os.fspath(path))
        yield journal
