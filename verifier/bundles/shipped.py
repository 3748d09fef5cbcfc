"""The code that a bundle carries, and whose it is.

`verifier check` runs none of it, but a referee may. So it says whether that code is a release's.
"""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import concept_encodings
from verifier.checking.reference import folder
from verifier.runtime.folders import digest_of
from verifier.version import VERSION

UNKNOWN = "unknown"
# By the `_fingerprint` of their files. The installed code needs no entry.
_RELEASES = {
    "b01474613b3c261c2dbab532979f83f7eb44f2c9c45e6dcc08aaa0657182423d": "0.2.0",
    "3e97a767da47cc8f5a05af4e22b90cd9fb0a9b52050bda7e191a43dc219e3982": "0.2.0",
}
_CHECKER = ("check.py", "checker", "concept_encodings")
THEOREM = "lean/Theorem.lean"
_BUILT_BY_LAKE = ("lean/.lake", "lean/lake-manifest.json")

Files = Iterable[tuple[str, bytes]]


@dataclass(frozen=True)
class Shipped:
    """For each part: the release that it is from, `unknown`, or None if the bundle lacks it."""

    checker: str | None = None
    lean: str | None = None

    def lines(self) -> Iterator[str]:
        for part, release in (("checker", self.checker), ("Lean project", self.lean)):
            if release == UNKNOWN:
                yield (
                    f"WARNING: the {part} in the folder is not that of a release that this one "
                    "knows. Do not rely on running it."
                )
            elif release is not None:
                theorem = ", and its theorem is the claim" * (part != "checker")
                yield f"The {part} in the folder is that of verifier {release}{theorem}."


def checker_files() -> Iterator[tuple[str, bytes]]:
    yield "check.py", Path(__file__).with_name("check.py").read_bytes()
    for name, module in (("checker", folder), ("concept_encodings", concept_encodings)):
        root = Path(str(module.__file__)).parent
        for path in sorted(root.rglob("*.py")):
            yield f"{name}/{path.relative_to(root).as_posix()}", path.read_bytes()


def identify(bundle: Path, lean_files: Files) -> Shipped:
    """By what is in the folder, listed or not."""
    has_lean = os.path.lexists(bundle / THEOREM)
    lean = _found(bundle, ["lean"] * has_lean, (THEOREM, *_BUILT_BY_LAKE))
    return Shipped(
        _release_of(_found(bundle, _CHECKER, ()), checker_files()),
        _release_of(lean, lean_files) or (UNKNOWN if has_lean else None),
    )


def cautions(bundle: Path, shipped: Shipped) -> Iterator[str]:
    if shipped.checker == "0.2.0":
        yield "that release's check.py may also run files that are added to the folder"
    if shipped.lean and (built := [n for n in _BUILT_BY_LAKE if (bundle / n).exists()]):
        yield f"remove {' and '.join(built)} before `lake build`, unless you built them yourself"


def _release_of(found: dict[str, str], installed: Files) -> str | None:
    if not found:
        return None
    is_installed = found == {name: digest_of(content) for name, content in installed}
    return _RELEASES.get(_fingerprint(found), VERSION if is_installed else UNKNOWN)


def _fingerprint(digests: dict[str, str]) -> str:
    return digest_of(json.dumps(digests, sort_keys=True).encode())


def _found(bundle: Path, names: Iterable[str], but: tuple[str, ...]) -> dict[str, str]:
    """Digests by name. A link, a device or a huge file is none of ours, and is not read."""
    found: dict[str, str] = {}
    for name in names:
        path = bundle / name
        if name in but or path.name == "__pycache__":  # no check.py reads those
            continue
        if path.is_dir() and not path.is_symlink():
            found |= _found(bundle, (f"{name}/{inner.name}" for inner in path.iterdir()), but)
        elif path.is_symlink() or path.exists():
            is_plain = path.is_file() and not path.is_symlink() and path.stat().st_size < 1 << 20
            found[name] = digest_of(path.read_bytes()) if is_plain else ""
    return found
