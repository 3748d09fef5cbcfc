"""Checks every claim of this folder. Run: python3 -I -S check.py"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (a referee may have any Python)
    sys.exit("NOT ACCEPTED: the check needs Python 3.11 or later")
if not sys.flags.safe_path:  # without -I, a file here could stand in for the standard library
    del sys.path[0]

import hashlib
import json
import re
import tempfile
from pathlib import Path

CODE = re.compile(r"(checker|concept_encodings)(/\w+)+\.py", re.ASCII)


def copy_listed_code(bundle: Path, to: Path) -> None:
    """The check runs from the copy, so no file that the bundle does not list can take part."""
    for name, digest in json.loads((bundle / "bundle.json").read_bytes())["files"].items():
        if CODE.fullmatch(name):
            source = (bundle / name).read_bytes()
            if hashlib.sha256(source).hexdigest() != digest:
                raise ValueError(f"{name} was altered")
            (to / name).parent.mkdir(parents=True, exist_ok=True)
            (to / name).write_bytes(source)


def say(line: str) -> None:
    print(line.encode("ascii", "backslashreplace").decode())


def check(bundle: Path, scratch: Path) -> int:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(scratch))
    try:
        copy_listed_code(bundle, scratch)
        from checker.bundle import check_bundle
        from checker.fields import RejectedError

        from concept_encodings.claims import rebuilding
    except (ImportError, OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        say(f"REJECTED: a part of the checker is missing or damaged ({error})")
        return 1
    try:
        claims = check_bundle(bundle, rebuilding, rebuilding.clauses)
    except RejectedError as error:
        say(f"REJECTED: {error}")
        return 1
    except (MemoryError, RecursionError):
        say("NOT ACCEPTED: the check needs more memory than it has")
        return 1
    for claim, assurance in claims:
        say(f"{assurance}: {claim}")
    say("ACCEPTED.")
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(check(Path(__file__).resolve().parent, Path(folder)))
