"""A bundle as a whole: every claim holds, and its page states just those claims."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from . import statements
from .certificate import Assurance, Encoder, Verdict, check_certificate
from .fields import RejectedError, array, record, require
from .folder import PAGE, Folder, MakeTable
from .table import Table
from .theorems import Theorems

CLAIM_MARK = "- **Claim.** "


def check_bundle(
    path: Path,
    formulas: Any,
    encoder: Encoder,
    make_table: MakeTable = Table,
    tick: Callable[[], None] = lambda: None,
) -> list[tuple[str, Assurance]]:
    """Each claim in words with its assurance, or else RejectedError."""
    folder = Folder(path, make_table)
    table_in = lru_cache(1)(partial(folder.table, any_cells=True))

    def verdict_on(table: Table, name: object) -> Verdict:
        return check_certificate(table, folder.json(name), encoder, tick)

    def check_claim(entry: Any) -> tuple[str, Assurance]:
        require(type(entry) is dict and "kind" in entry, "it must have a kind")
        if entry["kind"] != "value":
            level = Theorems(folder, formulas, verdict_on, tick).check(entry)
            return statements.of_theorem(entry), level
        _, matrix, name = record(entry, "a value", "kind", "matrix", "certificate")
        require(type(matrix) is str, "the matrix must be a file's name")
        certificate = folder.json(name)
        verdict = check_certificate(table_in(matrix), certificate, encoder, tick)
        levels = verdict.lower_assurance, verdict.upper_assurance, verdict.side_assurance
        return statements.of_value(certificate, matrix), "proof" if "proof" in levels else "checked"

    claims = []
    for number, entry in enumerate(array(folder.claims, "the claims"), 1):
        try:
            claims.append(check_claim(entry))
        except (RejectedError, ValueError, OverflowError) as error:  # the encodings raise these
            raise RejectedError(f"claim {number}: {error}") from None
    require(bool(claims), "it claims nothing")
    lines = folder.content(PAGE).decode(errors="replace").splitlines()
    stated = [line.removeprefix(CLAIM_MARK) for line in lines if "**Claim" in line]
    require(stated == [text for text, _ in claims], f"{PAGE} states other claims than were shown")
    return claims
