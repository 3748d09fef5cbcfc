"""A folder of output. It is built aside, under a lock, and put in place whole.

Its manifest lists our files with their digests. Only those are ever replaced or removed, and only
while they are unchanged. Every other file in the folder is the user's.

No system replaces several files in one step, but Linux and macOS can exchange two folders. So the
new folder gets a hard link to each of the user's files, and takes the old one's place. Where that
cannot be done, the files are moved one by one, by a plan that the next run finishes after a kill.
"""

import hashlib
import json
import os
import re
import shutil
import stat
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import filterfalse, islice
from pathlib import Path
from typing import Self

from verifier.runtime.clock import signals_held
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike, file_of, lock, make_folder, write_atomically, writing
from verifier.runtime.plain import Json

Digests = dict[str, str]

_PLAIN_NAME = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*", re.ASCII)  # no way out of the folder
_PLAN = "plan.json"
_MOST_LINKS = 5_000  # for the user's files; a folder with more is a home, and is not exchanged
_SECONDS_TO_FLUSH = 0.3


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class OutputFolder:
    """Enter it before long work: it is then that a folder is refused."""

    def __init__(
        self,
        path: PathLike,
        manifest: str,
        format: str,
        needs: Iterable[str] = (),
        inputs: Iterable[object] = (),
        unlisted: Iterable[str] = (),
    ) -> None:
        """`needs` are names that have no alternative. The `unlisted` files are ours although no
        manifest says so, as a release wrote them that had none."""
        self._shown, self._path = os.fspath(path), Path(path).resolve()
        self._manifest, self._format = manifest, format
        self._needs, self._unlisted = (manifest, *needs), tuple(unlisted)
        self._inputs = {str(path) for path in map(file_of, inputs) if path}
        self._cleanup = ExitStack()
        self._taken = set(map(str.lower, self._needs))  # many file systems ignore the case
        self._repeats: Counter[str] = Counter()
        self._digests: dict[tuple[object, ...], str] = {}
        self.files: Digests = {}

    def __enter__(self) -> Self:
        with ExitStack() as cleanup, signals_held(), writing(self._shown):
            if not self._path.is_dir():
                make_folder(self._shown)
                cleanup.callback(_remove_if_empty, self._path)
            if not os.access(self._path, os.W_OK):
                raise InputError(f"cannot write {self._shown}: permission denied")
            self._work = self._lock_a_work_folder(cleanup)
            self._new, self._plan = self._work / "new", self._work / _PLAN
            self._tidy()
            cleanup.callback(self._tidy)
            self._survey()
            self._require_free(self._needs)
            self._new.mkdir()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_error: object) -> None:
        with signals_held(), writing(self._shown):
            self._cleanup.close()

    def add(self, name: str, content: bytes) -> str:
        self._require_free([name])
        with signals_held(), writing(self._shown):
            if "/" in name:
                (self._new / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                (self._new / name).write_bytes(content)
            except OSError:
                (self._new / name).unlink(missing_ok=True)
                raise
            self.files[name] = digest_of(content)
            self._taken.add(name.lower())
        return name

    def add_like(self, stem: str, suffix: str, content: bytes) -> str:
        """Under this name if it is free, and otherwise with a number after its stem."""
        while True:
            self._repeats[stem.lower()] += 1
            number = self._repeats[stem.lower()]
            name = f"{stem}-{number}{suffix}" if number > 1 else stem + suffix
            is_theirs = (self._clash(name) or "").lower() == name.lower()
            if not is_theirs and name.lower() not in self._taken:
                return self.add(name, content)

    def put_in_place(self, **fields: object) -> None:
        """The manifest also gets these fields."""
        listing = {"format": self._format, **fields, "files": dict(self.files)}
        self.add(self._manifest, json.dumps(listing, indent=1).encode() + b"\n")
        with signals_held(), writing(self._shown):
            self._flush()
            self._survey()  # the user may have added or changed files meanwhile
            try:
                self._require_free(self.files)
            except InputError as error:
                raise InputError(f"{error}; the output is in {self._set_aside()}") from None
            plan = {"old": self._old, "new": self.files}
            write_atomically(self._plan, json.dumps(plan))
            if not self._exchange():
                write_atomically(self._plan, json.dumps(plan | {"in_place": True}))
            self._tidy()

    def _lock_a_work_folder(self, cleanup: ExitStack) -> Path:
        """Beside the folder if files can be moved from there, and otherwise inside it."""
        parent = self._path.parent
        is_beside = os.access(parent, os.W_OK) and not os.path.ismount(self._path)
        mark = digest_of(os.fsencode(self._path.name.lower()))[:12]
        work = (parent if is_beside else self._path) / f".verifier-{mark}"
        while True:
            with suppress(FileNotFoundError):  # the run before us has just removed it
                work.mkdir(exist_ok=True)
                descriptor = os.open(work, os.O_RDONLY)
                cleanup.callback(os.close, descriptor)
                lock(descriptor, self._shown)
                if os.path.samestat(os.fstat(descriptor), work.stat()):
                    cleanup.callback(_remove_unless_planned, work)
                    return work

    def _survey(self) -> None:
        listed: Json = dict.fromkeys(self._unlisted)
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            listing = json.loads((self._path / self._manifest).read_bytes())
            if listing["format"] == self._format:
                listed = listing["files"] | {self._manifest: None}
        found = {name: self._digest(name) for name in listed if _PLAIN_NAME.fullmatch(name)}
        self._old = {n: now for n, now in found.items() if now and listed[n] in (now, None)}
        self._others: dict[str, dict[str, str]] = {}  # in each folder, by their lower case

    def _digest(self, name: str) -> str | None:
        """None unless it is a plain file of this folder, which no input is."""
        path = f"{self._path}/{name}"  # pathlib would take longer than the disk
        with suppress(OSError):
            state = os.lstat(path)
            key = (name, state.st_ino, state.st_size, state.st_mtime_ns)
            if key not in self._digests:
                is_linked = not all(_is_folder(self._path / way) for way in _ways_to(name))
                if is_linked or path in self._inputs or not stat.S_ISREG(state.st_mode):
                    return None
                with open(path, "rb", buffering=0) as file:
                    self._digests[key] = digest_of(file.readall())
            return self._digests[key]
        return None

    def _clash(self, name: str, folder: str = "") -> str | None:
        """The user's file that has this name, or that stands where a folder on its way must."""
        if folder not in self._others:
            paths = (folder + each for each in os.listdir(self._path / folder))
            self._others[folder] = {path.lower(): path for path in paths if path not in self._old}
        step, _, rest = name.removeprefix(folder).partition("/")
        found = self._others[folder].get((folder + step).lower())
        if rest and found == folder + step and _is_folder(self._path / found):
            return self._clash(name, f"{found}/")
        return found

    def _require_free(self, names: Iterable[str]) -> None:
        for name in names:
            if clash := self._clash(name):
                is_input = str(self._path / clash) in self._inputs
                whose = "is the input file" if is_input else "is not as verifier wrote it"
                raise InputError(
                    f"cannot write in {self._shown}: it would replace {clash}, which {whose}"
                )

    def _flush(self) -> None:
        """Against a power cut. Tens of thousands of files are left to the system to write."""
        end = time.monotonic() + _SECONDS_TO_FLUSH
        for name in reversed(self.files):
            with (self._new / name).open("rb") as file:
                os.fsync(file.fileno())
            if time.monotonic() > end:
                return

    def _exchange(self) -> bool:
        """Whether the new folder could take the old one's place."""
        ours = {*self._old, *(f"{way}/" for name in self._old for way in _ways_to(name))}
        try:
            kept = list(islice(filterfalse(ours.__contains__, _files_in(self._path)), _MOST_LINKS))
            if len(kept) == _MOST_LINKS or self._work.parent == self._path:
                return False
            for name in kept:
                _link(self._path, self._new, name)
            shutil.copystat(self._path, self._new)
            _swap(self._path, self._new)
        except OSError:
            return False
        # A shell may stand in the old folder, so it is brought up to date unseen, and put back.
        # If that fails, the new one simply stays.
        with suppress(OSError):
            if kept or Path.cwd().is_relative_to(self._new):
                same = {name for name in self._old if self._old[name] == self.files.get(name)}
                _remove(self._new, self._old.keys() - same)
                for name in self.files.keys() - same:
                    _link(self._path, self._new, name)
                _swap(self._path, self._new)
        return True

    def _tidy(self) -> None:
        """Finishes what this run or a killed one has planned, and clears the work folder."""
        if not self._plan.exists():
            shutil.rmtree(self._new, ignore_errors=True)
            return
        plan = json.loads(self._plan.read_bytes())
        if "in_place" in plan:
            self._move_in(plan["old"], plan["new"])
        # This may have been the user's folder, so only our own files and spare links go.
        for name in list(_files_in(self._new))[::-1] if self._new.exists() else ():
            path = f"{self._new}/{name}"
            if name.endswith("/"):
                _remove_if_empty(Path(path))
            elif name in plan["old"] or name in plan["new"] or os.lstat(path).st_nlink > 1:
                os.unlink(path)
        _remove_if_empty(self._new)
        if self._new.exists():
            self._set_aside()
        self._plan.unlink()

    def _move_in(self, old: Digests, new: Digests) -> None:
        """It can be repeated from any point. The manifest comes last."""
        stale = [name for name in old if old[name] != new.get(name)]
        _remove(self._path, [name for name in stale if self._digest(name) == old[name]])
        for name in new:
            if (self._new / name).exists() and not os.path.lexists(self._path / name):
                (self._path / name).parent.mkdir(parents=True, exist_ok=True)
                (self._new / name).rename(self._path / name)

    def _set_aside(self) -> Path:
        return self._new.rename(self._work.with_name(f"{self._path.name}-{os.urandom(3).hex()}"))


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _files_in(root: Path, prefix: str = "") -> Iterator[str]:
    """A folder comes before what it holds, and its name ends in a slash."""
    with os.scandir(root / prefix) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield f"{prefix}{entry.name}/"
                yield from _files_in(root, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name


def _link(source: Path, target: Path, name: str) -> None:
    if name.endswith("/"):
        (target / name).mkdir((source / name).stat().st_mode, parents=True, exist_ok=True)
    else:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        os.link(source / name, target / name, follow_symlinks=False)


def _remove(root: Path, names: Iterable[str]) -> None:
    for name in names:
        (root / name).unlink()
        for folder in _ways_to(name):
            _remove_if_empty(root / folder)


def _ways_to(name: str) -> Iterator[str]:
    """The folders that it is in, from the inside out."""
    while name := name.rpartition("/")[0]:
        yield name


def _remove_unless_planned(work: Path) -> None:
    if not (work / _PLAN).exists():
        shutil.rmtree(work, ignore_errors=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _swap(one: Path, other: Path) -> None:
    import ctypes

    system, paths = ctypes.CDLL(None, use_errno=True), (bytes(one), bytes(other))
    here, exchange = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS
    if hasattr(system, "renameat2"):
        failed = system.renameat2(here, paths[0], here, paths[1], exchange)
    else:
        failed = not hasattr(system, "renamex_np") or system.renamex_np(*paths, exchange)
    if failed:
        raise OSError(ctypes.get_errno(), "the folders cannot be exchanged")
