"""Records in a JSON Lines file that only grows, so that a killed run loses none."""

import fcntl
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from verifier.errors import InputError
from verifier.files import PathLike
from verifier.plain import Json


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
            self._stream.write(json.dumps(self.records[key]).encode() + b"\n")
            self._stream.flush()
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
                stream.write(b"\n")


def _lock(stream: BinaryIO, path: PathLike) -> None:
    # A run that was killed while it started a child leaves that child the lock for a moment.
    for _ in range(40):
        with suppress(BlockingIOError):
            return fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(0.05)
    raise InputError(f"another run is writing {path}")


@contextmanager
def open_journal(path: PathLike | None, layout: Layout) -> Iterator[Journal]:
    """Without a path, records are kept in memory only."""
    if path is None:
        yield Journal(None, layout)
        return
    try:
        stream = Path(path).open("a+b")  # noqa: SIM115 (entered below)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    with stream:
        _lock(stream, path)
        journal = Journal(stream, layout)
        journal.load(stream, os.fspath(path))
        yield journal
