"""Making a bundle from a certificate, and checking a bundle."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

import numpy as np

from concept_encodings.claims import rebuilding
from verifier.api.checking import check, load_certificate, require_checker
from verifier.api.reading import read
from verifier.bundles.shipped import THEOREM, Shipped, cautions, identify
from verifier.bundles.writing import open_bundle
from verifier.checking.assurance import Level, weakest
from verifier.checking.reference import RejectedError, Table
from verifier.checking.reference.bundle import check_bundle as check_folder
from verifier.checking.reference.folder import Folder, MakeTable
from verifier.checking.tables import table_of
from verifier.engines.formulas import rebuild_clauses
from verifier.lean.certificates import read_stated
from verifier.lean.theorem import project_files, theorem
from verifier.model.concept_class import from_ones
from verifier.render.text import Shown
from verifier.runtime.clock import Deadline, begin_delivery, time_limited
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike
from verifier.runtime.plain import Json
from verifier.runtime.words import counted, printable


@dataclass(frozen=True)
class BundleClaim:
    claim: str
    assurance: Level
    checker: str = "native"  # the one whose verdict this is


@dataclass(frozen=True, kw_only=True)
class BundleResult(Shown):
    """True if every claim is accepted. A rejection has a `reason` and no claims.

    If Lean does not cover every claim, there is a `reason` too, and each claim has its `checker`.
    """

    accepted: bool
    reason: str | None = None
    claims: tuple[BundleClaim, ...] = ()
    checker: str = "native"
    shipped: Shipped = field(default_factory=Shipped)  # whose code is in the folder
    notes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.accepted

    def _lines(self) -> Iterator[str]:
        for each in self.claims:
            aside = "" if each.checker == self.checker else f" ({each.checker} checker only)"
            yield f"{each.assurance}{aside}: {printable(each.claim)}"
        yield from self.shipped.lines()
        yield from (f"note: {note}" for note in self.notes)
        if self.accepted:
            yield f"ACCEPTED. {counted(len(self.claims), 'claim')}."
        else:
            yield f"{'NOT COVERED' if self.claims else 'REJECTED'}: {printable(self.reason or '')}"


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
    in_lean = dict(project_files()) | {THEOREM: _theorem(table_of(matrix), content)} if lean else {}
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
    folder: PathLike,
    *,
    checker: str = "native",
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> BundleResult:
    """Check every claim of a bundle with the installed checkers. No code from the folder runs.

    With `checker="lean"`, the native checker goes first, and Lean then checks each claim that it
    covers. `progress` is as for `check`.
    """
    require_checker(checker)
    if not Path(folder).is_dir():
        raise InputError(f"{folder} is no folder: give a bundle, or a class and its certificate")
    path, tick = Path(folder), Deadline.after(time_limit).tick
    try:
        first = "python" if checker == "python" else "native"
        shown = check_folder(path, rebuilding, rebuild_clauses, _TABLES[first], tick)
        claims = [BundleClaim(text, level, first) for text, level in shown]
        shipped = identify(path, project_files())
        if shipped.lean is not None:
            _require_its_theorem(Folder(path, Table))
        reason = None
        if checker == "lean":
            reason = _check_in_lean(path, claims, progress or (lambda _: None))
    except RejectedError as error:
        return BundleResult(accepted=False, reason=str(error), checker=checker)
    return BundleResult(
        accepted=reason is None,
        reason=reason,
        claims=tuple(claims),
        checker=checker,
        shipped=shipped,
        notes=tuple(cautions(path, shipped)),
    )


def _check_in_lean(
    path: Path, claims: list[BundleClaim], report: Callable[[str], None]
) -> str | None:
    """Gives each accepted claim that Lean covers its verdict, and says what is left."""
    from verifier.lean.claims import requests_for
    from verifier.lean.executable import verify

    folder = Folder(path, _native_table)
    left = sum(requests_for(folder, entry) is None for entry in folder.claims)
    reason = f"the Lean checker does not cover {left} of {counted(len(claims), 'claim')}"
    if 0 < left < len(claims):
        report(reason)
    for number, entry in enumerate(folder.claims):
        # Made again, as those of a large bundle would not fit in memory together.
        if (requests := requests_for(folder, entry)) is not None:
            try:
                level = weakest(*(verify(request, report) for request in requests))
            except RejectedError as error:
                raise RejectedError(f"claim {number + 1}: {error}") from None
            claims[number] = replace(claims[number], assurance=level, checker="lean")
    return reason if left else None


def _theorem(table: Table, certificate: object) -> bytes:
    return theorem(read_stated(table, certificate))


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
    return table_of(
        from_ones(numbers, np.fromiter(chain.from_iterable(rows), np.int64), (len(rows), points))
    )


_TABLES: dict[str, MakeTable] = {"native": _native_table, "python": Table}
