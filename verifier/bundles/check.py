"""Checks every claim of this folder. Run: python3 -I -S check.py"""

import sys
from pathlib import Path


def main() -> int:
    here = Path(__file__).resolve().parent
    sys.dont_write_bytecode = True
    sys.pycache_prefix = str(here / "check.py" / "none")  # so that only source files are run
    sys.path.append(str(here))  # last, so that no file here stands in for the standard library
    try:
        from checker.bundle import check_bundle
        from checker.fields import RejectedError

        from concept_encodings.claims import rebuilding
    except ImportError as error:
        print(f"REJECTED: a part of the checker is missing ({error})")
        return 1
    try:
        claims = check_bundle(here, rebuilding, rebuilding.clauses)
    except RejectedError as error:
        print(f"REJECTED: {error}".encode("ascii", "backslashreplace").decode())
        return 1
    except (MemoryError, RecursionError):
        print("NOT ACCEPTED: the check needs more memory than it has")
        return 1
    for claim, assurance in claims:
        print(f"{assurance}: {claim}".encode("ascii", "backslashreplace").decode())
    print("ACCEPTED.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
