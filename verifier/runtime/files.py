"""Reading files that may be compressed, and writing files atomically."""

import bz2
import gzip
import io
import lzma
import os
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from verifier.runtime.clock import handing_over
from verifier.runtime.errors import InputError, WriteError

PathLike = str | os.PathLike[str]

MAX_BYTES = 1 << 30
_CHUNK = 1 << 22
_DECOMPRESSORS: dict[tuple[bytes, ...], Callable[[io.BytesIO], io.BufferedIOBase]] = {
    (b"\x1f\x8b",): lambda packed: gzip.GzipFile(fileobj=packed),
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.BZ2File,
    (b"\xfd7zXZ\x00",): lzma.LZMAFile,
}


def display_name(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_bytes(path: PathLike, max_expansion: int = MAX_BYTES) -> bytes:
    """The content of a file, or of standard input for `-`, decompressed if need be."""
    name = display_name(path)
    with _opened(path) as stream:
        if stream.seekable():
            start = stream.tell()
            _require_within(stream.seek(0, os.SEEK_END) - start, name)
            stream.seek(start)
        content = _read_up_to_limit(stream.read, name)
    return _decompressed(content, name, max(_CHUNK, max_expansion * len(content)))


@contextmanager
def _opened(path: PathLike) -> Iterator[BinaryIO]:
    if path == "-" and sys.stdin is None:
        raise InputError("standard input is closed")
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"{display_name(path)}: {error.strerror or error}") from None


def _decompressed(content: bytes, name: str, plausible: int = MAX_BYTES) -> bytes:
    for magic, decompressor in _DECOMPRESSORS.items():
        if content.startswith(magic):
            try:
                return _read_up_to_limit(decompressor(io.BytesIO(content)).read, name, plausible)
            except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
                raise InputError(f"{name}: the compressed data is damaged ({error})") from None
    return content


def stream_lines(path: PathLike) -> Iterator[str]:
    """The lines of a file as they arrive. Those of a plain file may go on without end."""
    with _opened(path) as stream:
        first = stream.readline(MAX_BYTES)
        lines: Iterable[bytes] = chain([first], iter(partial(stream.readline, MAX_BYTES), b""))
        if any(map(first.startswith, _DECOMPRESSORS)):
            name = display_name(path)
            lines = io.BytesIO(_decompressed(first + _read_up_to_limit(stream.read, name), name))
        for line in lines:
            yield line.decode("utf-8-sig", errors="replace")


def _read_up_to_limit(read: Callable[[int], bytes], name: str, plausible: int = MAX_BYTES) -> bytes:
    content = io.BytesIO()
    while chunk := read(_CHUNK):
        content.write(chunk)
        _require_within(content.tell(), name)
        if content.tell() > plausible:
            raise InputError(
                f"{name}: it expands too far for a file of its kind; "
                "if you trust it, decompress it first"
            )
    return content.getvalue()


def _require_within(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name}: the content exceeds the limit of {MAX_BYTES:,} bytes")


def require_writable(path: PathLike, *, inputs: tuple[object, ...] = ()) -> None:
    """Fail before long work, not after it, and never overwrite what was read."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {target.parent} does not exist")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")
    for source in filter(None, map(file_of, inputs)):
        if source == target.resolve() or (
            target.is_file() and source.exists() and target.samefile(source)
        ):
            raise InputError(f"cannot write {path}: it is the input file")


def file_of(data: object) -> Path | None:
    """The file behind a path or a class. Standard input may be a file too."""
    if isinstance(data, str | os.PathLike):
        return Path("/dev/stdin") if data == "-" else Path(data).resolve()
    return file if isinstance(file := getattr(data, "_file", None), Path) else None


def make_folder(path: PathLike) -> None:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path}: {error.strerror}") from None


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror or error}") from None


def lock(descriptor: int, path: PathLike) -> None:
    import fcntl  # here, as a check must also run where there is none

    # A run that was killed while it started a child leaves that child the lock for a moment.
    for _ in range(40):
        with suppress(BlockingIOError):
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(0.05)
    raise InputError(f"another run is writing {path}")


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Leave the old file or the whole new one, never a part. A `.gz` name compresses."""
    data = content.encode() if isinstance(content, str) else content
    if Path(path).suffix == ".gz":
        data = gzip.compress(data, compresslevel=6, mtime=0)
    target = Path(path).resolve()
    scratch = target.with_name(f".verifier-{os.urandom(6).hex()}.tmp")
    with writing(path):
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a pipe or a device must not be replaced
            return
        try:
            with handing_over, scratch.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
                scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def spreadsheet_safe(cell: str) -> str:
    """A CSV cell that a spreadsheet shows as text, and does not run as a formula."""
    return f"'{cell}" if cell.lstrip("'").startswith(("=", "+", "-", "@", "\t", "\r")) else cell
