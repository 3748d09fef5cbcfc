"""What `table`, `refute` and `bench` keep between runs, and how far it is trusted.

A record holds no word of assurance. What it says counts as `unchecked`, and earns more only by
evidence that is checked again in this run. So a run that needs a proof does the work afresh if
the record has no evidence. It also does so if it has more time than a record that met its limit.
"""

import hashlib
from collections.abc import Mapping

from verifier.runtime.jobs.journal import Journal
from verifier.runtime.plain import Json


class Store:
    """A result says why it `stopped`, with what `limit`, and has any `certificate`. The outcome of
    a search for counterexamples has a `status` in their place, and only `none` needs a proof."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._records: dict[str, Json] = {}
        for key, line in journal.records.items():
            self._records |= line.get("cells", {key: line})

    def __len__(self) -> int:
        return len(self._records)

    def find(self, key: str, needs_proof: bool, limit: float = 0) -> Json | None:
        record = self._records.get(key)
        if record is None or not _is_answer(record):
            return None
        lacks_evidence = record.get("status", "none") == "none" and not record.get("certificate")
        had_less_time = record.get("stopped") == "time" and record["limit"] < limit
        return None if (needs_proof and lacks_evidence) or had_less_time else record

    def save(self, key: str, record: Json) -> None:
        if _is_answer(record):
            self._journal.append(key, record)
            self._records[key] = record

    def save_together(self, records: Mapping[str, Json]) -> None:
        """On one line, as each line waits for the disk."""
        if cells := {key: record for key, record in records.items() if _is_answer(record)}:
            # With the count, no line takes the place of an earlier one.
            digest = hashlib.sha256(" ".join(cells).encode()).hexdigest()[:16]
            self._journal.append(f"{len(self._journal.records)}-{digest}", {"cells": cells})


def _is_answer(record: Json) -> bool:
    """Work that a kill, a lack of memory or Ctrl-C cut short may well get further next time."""
    return record.get("stopped") in (None, "time") and record.get("status") != "memory"
