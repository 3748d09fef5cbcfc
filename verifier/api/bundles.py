"""Making a bundle from a certificate, and checking a bundle."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np

from concept_encodings.claims import rebuilding
from verifier.api.checking import check, load_certificate
from verifier.api.reading import read
from verifier.assurance import Level, weakest
from verifier.bundles.shipped import THEOREM, Shipped, cautions, identify
from verifier.bundles.writing import open_bundle
from verifier.checker import RejectedError, Table
from verifier.checker.bundle import check_bundle as check_folder
from verifier.checker.folder import Folder, MakeTable
from verifier.clock import Deadline, begin_delivery, time_limited
from verifier.concept_class import from_ones
from verifier.engines.formulas import rebuild_clauses
from verifier.errors import InputError
from verifier.files import PathLike
from verifier.lean.statement import read_statement
from verifier.lean.theorem import project_files, theorem
from verifier.plain import Json
from verifier.render.text import Shown
from verifier.words import counted, printable


@dataclass(frozen=True)
class BundleClaim:
    claim: str
    assurance: Level


@dataclass(frozen=True, kw_only=True)
class BundleResult(Shown):
    """True if every claim is accepted. A rejection has a `reason` and no claims."""

    accepted: bool
    reason: str | None = None
    claims: tuple[BundleClaim, ...] = ()
    checker: str = "native"
    shipped: Shipped = field(default_factory=Shipped)  # whose code is in the folder
    notes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.accepted

    def _lines(self) -> Iterator[str]:
        yield from (f"{each.assurance}: {printable(each.claim)}" for each in self.claims)
        yield from self.shipped.lines()
        yield from (f"note: {note}" for note in self.notes)
        rejected = f"REJECTED: {printable(self.reason or '')}"
        yield f"ACCEPTED. {counted(len(self.claims), 'claim')}." if self.accepted else rejected


@time_limited
def bundle(
    data: object,
    certificate: PathLike | Json,
    output: PathLike,
    *,
    lean: bool = False,
    time_limit: float | None = None,
) -> BundleResult:
    """Write a folder that stands alone, if the certificate is accepted.

    With `lean` it also holds a Lake project, with a theorem about the matrix.
    """
    matrix = read(data)
    try:
        content = load_certificate(certificate)
    except RejectedError as error:
        return BundleResult(accepted=False, reason=str(error))
    verdict = check(matrix, content)
    if verdict.assurance is None:
        return BundleResult(accepted=False, reason=verdict.reason)
    in_lean = dict(project_files()) | {THEOREM: _theorem(matrix._table, content)} if lean else {}
    begin_delivery()
    with open_bundle(output, (matrix, certificate), in_lean) as folder:
        folder.add_value(matrix, content, f"{'dual_' * bool(verdict.dual)}{verdict.question}")
        for name, source in in_lean.items():
            folder.output.add(name, source)
        folder.finish()
    level = weakest(
        *filter(None, (verdict.assurance.lower, verdict.assurance.upper, verdict.excellent))
    )
    return BundleResult(accepted=True, claims=(BundleClaim(folder.claims[0].statement, level),))


@time_limited
def check_bundle(
    folder: PathLike, *, checker: str = "native", time_limit: float | None = None
) -> BundleResult:
    """Check every claim of a bundle with the installed checkers. No code from the folder runs."""
    if checker not in _TABLES:
        raise InputError(f"a bundle is checked with {' or '.join(_TABLES)}, not {checker!r}")
    if not Path(folder).is_dir():
        raise InputError(f"{folder} is no folder: give a bundle, or a class and its certificate")
    path, tick = Path(folder), Deadline.after(time_limit).tick
    try:
        claims = check_folder(path, rebuilding, rebuild_clauses, _TABLES[checker], tick)
        shipped = identify(path, project_files())
        if shipped.lean is not None:
            _require_its_theorem(Folder(path, Table))
    except RejectedError as error:
        return BundleResult(accepted=False, reason=str(error), checker=checker)
    return BundleResult(
        accepted=True,
        claims=tuple(BundleClaim(*each) for each in claims),
        checker=checker,
        shipped=shipped,
        notes=tuple(cautions(path, shipped)),
    )


def _theorem(table: Table, certificate: object) -> bytes:
    return theorem(table, read_statement(table, certificate))


def _require_its_theorem(folder: Folder) -> None:
    """Of a bundle whose claims are accepted."""
    (first, *others), stated = folder.claims, folder.content(THEOREM)
    with suppress(InputError):  # Lean does not cover that claim
        if first["kind"] == "value" and not others:
            table, certificate = folder.table(first["matrix"]), folder.json(first["certificate"])
            if stated == _theorem(table, certificate):
                return
    raise RejectedError(f"{THEOREM} is not the theorem of its claim")


def _native_table(rows: Sequence[tuple[int, ...]], points: int) -> Table:
    numbers = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    return from_ones(
        numbers, np.fromiter(chain.from_iterable(rows), np.int64), (len(rows), points)
    )._table


_TABLES: dict[str, MakeTable] = {"native": _native_table, "python": Table}
