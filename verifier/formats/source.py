"""A file's text, by numbered lines, and errors that point into it."""

import json
import math
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import PurePath

from verifier.formats.cells import is_whole
from verifier.model.concept_class import require_shape
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import InputError, OutOfTimeError
from verifier.runtime.files import PathLike, display_name, read_bytes
from verifier.runtime.words import counted, printable

_BLOCK_CHARACTERS = 1 << 18
quoted = reprlib.repr  # which also shortens


class ReadError(InputError):
    """The advice is flags that may help. doubts.py tries them before it offers any."""

    def __init__(self, cause: str, advice: Sequence[str] = ()) -> None:
        super().__init__(cause)
        self.advice = list(advice)


class ParseError(ReadError):
    def __init__(self, line: int, cause: str, column: int = 0, advice: Sequence[str] = ()) -> None:
        place = f"line {line}, column {column}" if column else f"line {line}"
        super().__init__(f"{place}: {cause}", advice)


@contextmanager
def advising(*advice: str) -> Iterator[None]:
    try:
        yield
    except ReadError as error:
        error.advice += advice
        raise


def described(kind: str, found: Iterable[str], ignored: Iterable[str], comments: int = 0) -> str:
    """How a file was read: what it holds besides its data, and what was left out."""
    ignored = [*ignored, counted(comments, "comment line")] if comments else ignored
    with_parts, left_out = " and ".join(found), ", ".join(ignored)
    text = f"{kind} with {with_parts}" if with_parts else kind
    return f"{text} (ignoring {left_out})" if left_out else text


def natural(token: str, line: int, what: str) -> int:
    if not is_whole(token):
        raise ParseError(line, f"{what} must be a whole number, not {quoted(token)}")
    return int(token)


def position(token: str, line: int, what: str, count: int) -> int:
    """The zero-based form of a number that the file counts from 1."""
    number = natural(token, line, what)
    if not 1 <= number <= count:
        raise ParseError(line, f"{what} {number} is outside 1 to {count}")
    return number - 1


def require_shape_at(line: int, rows: int, points: int) -> None:
    try:
        require_shape(rows, points)
    except InputError as error:
        raise ParseError(line, str(error)) from None


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes
    deadline: Deadline
    encodings: list[str] = field(default_factory=list)  # of the text, once read, unless UTF-8

    @classmethod
    def open(cls, path: PathLike, deadline: Deadline) -> "Source":
        return cls(display_name(path), read_bytes(path), deadline)

    @property
    def suffix(self) -> str:
        """The name's ending, less that of a compressor."""
        path = PurePath(self.name.lower())
        return path.with_suffix("").suffix if path.suffix in (".gz", ".bz2", ".xz") else path.suffix

    @cached_property
    def text(self) -> str:
        """With one kind of line ending, and one spelling of each accented letter."""
        text, self.encodings[:] = _decoded(self.content)
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        return unicodedata.normalize("NFC", text)

    def blocks(self, first_line: int = 1) -> Iterator[str]:
        """The text from this line on, as whole lines, in pieces that are quick to handle."""
        text, start = self.text, 0
        for _ in range(first_line - 1):
            start = text.find("\n", start) + 1 or len(text)
        while start < len(text):
            end = text.find("\n", start + _BLOCK_CHARACTERS) + 1 or len(text)
            yield text[start:end].removesuffix("\n") + "\n"
            start = end
            if start < len(text):
                self.tick()

    def tick(self) -> None:
        if not self.deadline.remaining():
            raise OutOfTimeError(f"the time limit was reached while reading {self.name}")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Every line, numbered from 1, without its ending."""
        return enumerate((line for block in self.blocks() for line in block[:-1].split("\n")), 1)

    def data_lines(self, comments: str | tuple[str, ...] = ("#", "%")) -> Iterator[tuple[int, str]]:
        """The lines that are neither blank nor comments, stripped."""
        for number, line in self.lines():
            text = line.strip()
            if text and not text.startswith(comments):
                yield number, text


def _decoded(content: bytes) -> tuple[str, list[str]]:
    from charset_normalizer import from_bytes

    # The first encoding that fits every byte wins. Judging by how natural the text looks is turned
    # off, as it takes small tables for Chinese. JSON's rule picks among the forms of Unicode, and
    # a file that starts with the mark of one is in no other.
    unicode = json.detect_encoding(content)
    allowed = [unicode, "cp1252"] if unicode == "utf-8" else [unicode.removesuffix("-sig")]
    first_that_fits = partial(from_bytes, steps=1, chunk_size=1, threshold=math.inf)
    match = first_that_fits(content, cp_isolation=allowed, preemptive_behaviour=False).best()
    if match is None and unicode == "utf-8-sig":
        raise InputError("it starts with the mark of UTF-8, but some of its bytes are not UTF-8")
    if match is None or "\0" in str(match):
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252, nor a known format")
    name = "Windows-1252" if match.encoding == "cp1252" else unicode[:6].upper().rstrip("-")
    return str(match), [] if name == "UTF-8" else [name]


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
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        cause = printable(cause[:200]) or type(error).__name__
        raise InputError(f"it cannot be read as {what}: {cause}") from None


@contextmanager
def located(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if str(error).startswith(f"{name}: "):
            raise
        mark = "," if isinstance(error, ParseError) else ":"
        raise InputError(f"{name}{mark} {error}") from None
