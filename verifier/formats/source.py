"""A file's text, by numbered lines, and errors that point into it."""

import codecs
import io
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from verifier.clock import Deadline
from verifier.errors import InputError, OutOfTimeError
from verifier.files import PathLike, display_name, read_bytes

_CHARACTERS_PER_TICK = 1 << 20


class ParseError(InputError):
    def __init__(self, line: int, cause: str, column: int | None = None) -> None:
        place = f"line {line}" if column is None else f"line {line}, column {column}"
        super().__init__(f"{place}: {cause}")


def quoted(text: str) -> str:
    return reprlib.repr(text)


def natural(token: str, line: int, what: str) -> int:
    if not (token.isascii() and token.isdigit() and len(token) <= 18):
        raise ParseError(line, f"{what} must be a whole number, not {quoted(token)}")
    return int(token)


def position(token: str, line: int, what: str, count: int) -> int:
    """The zero-based form of a number that the file counts from 1."""
    number = natural(token, line, what)
    if not 1 <= number <= count:
        raise ParseError(line, f"{what} {number} is outside 1 to {count}")
    return number - 1


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes
    deadline: Deadline

    @classmethod
    def open(cls, path: PathLike, deadline: Deadline) -> "Source":
        return cls(display_name(path), read_bytes(path), deadline)

    @property
    def suffix(self) -> str:
        """The name's ending, less that of a compressor."""
        path = PurePath(self.name.lower())
        return path.with_suffix("").suffix if path.suffix in (".gz", ".bz2", ".xz") else path.suffix

    @cached_property
    def encoding(self) -> str:
        if self.content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            candidates = ["utf-16"]
        elif b"\0" in self.content:  # UTF-16 without its mark, where ASCII has zero bytes
            candidates = ["utf-16-be" if self.content[0] == 0 else "utf-16-le"]
            candidates = candidates if b"\0" in self.content[:2] else []
        else:
            candidates = ["utf-8-sig", "cp1252"]
        for encoding in candidates:
            try:
                if "\0" not in self.content.decode(encoding):
                    return encoding
            except UnicodeError:
                continue
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Every line, numbered from 1, without its ending."""
        since_tick = 0
        for number, line in enumerate(io.TextIOWrapper(io.BytesIO(self.content), self.encoding), 1):
            since_tick += len(line)
            if since_tick > _CHARACTERS_PER_TICK:
                since_tick = 0
                if not self.deadline.remaining():
                    raise OutOfTimeError(f"the time limit was reached while reading {self.name}")
            yield number, line.rstrip("\n")

    def data_lines(self, comments: str | tuple[str, ...] = ("#", "%")) -> Iterator[tuple[int, str]]:
        """The lines that are neither blank nor comments, stripped."""
        for number, line in self.lines():
            text = line.strip()
            if text and not text.startswith(comments):
                yield number, text

    @property
    def text(self) -> str:
        return self.content.decode(self.encoding)


@contextmanager
def library_errors(what: str) -> Iterator[None]:
    """Other people's parsers raise all kinds of exceptions on a bad file."""
    try:
        yield
    except (InputError, OutOfTimeError):
        raise
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    except Exception as error:
        raise InputError(
            f"it cannot be read as {what}: {str(error)[:200] or type(error).__name__}"
        ) from None


@contextmanager
def located(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if str(error).startswith(f"{name}: "):
            raise
        raise InputError(
            f"{name}{', ' if isinstance(error, ParseError) else ': '}{error}"
        ) from None
