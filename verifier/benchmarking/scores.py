"""Solved counts and PAR-2 scores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from verifier.runtime.plain import Json

VIRTUAL_BEST = "virtual best"
ALL_QUESTIONS = "all"

Times = dict[str, dict[str, float | None]]  # entrant -> instance -> seconds, or None if unsolved


@dataclass(frozen=True)
class Score:
    """PAR-2 is the mean time, where an unsolved instance costs twice the limit."""

    question: str
    entrant: str
    instances: int
    solved: int
    wrong: int
    par2: float


def has_bad_proof(record: Json) -> bool:
    return record.get("proof_status") == "bad"


def seconds_of(record: Json) -> float | None:
    """The time that a run is scored by, or None if it counts as unsolved."""
    solved = record["correct"] and not has_bad_proof(record)
    return record["encoding_seconds"] + record["solving_seconds"] if solved else None


def times(records: Sequence[Json]) -> Times:
    """A repeat of an instance, with another seed, counts as an instance of its own."""
    found: Times = {}
    runs: Counter[tuple[str, str]] = Counter()
    for record in records:
        entrant, instance = record["entrant"], record["instance"]
        runs[entrant, instance] += 1
        found.setdefault(entrant, {})[f"{instance}, run {runs[entrant, instance]}"] = seconds_of(
            record
        )
    return found


def with_virtual_best(entrants: Times) -> Times:
    instances = dict.fromkeys(instance for own in entrants.values() for instance in own)
    solved = ({i: t for i, t in own.items() if t is not None} for own in entrants.values())
    best: dict[str, float | None] = dict(instances)
    for own in solved:
        for instance, seconds in own.items():
            known = best[instance]
            best[instance] = seconds if known is None else min(known, seconds)
    return entrants | {VIRTUAL_BEST: best}


def scores(records: Sequence[Json], limit: float) -> list[Score]:
    """For each question; and overall for the entrants that ran every instance."""
    groups = {
        record["question"]: [r for r in records if r["question"] == record["question"]]
        for record in records
    }
    table = []
    for question, group in (
        groups | ({ALL_QUESTIONS: list(records)} if len(groups) > 1 else {})
    ).items():
        entrants, rows = with_virtual_best(times(group)), []
        for entrant, own in entrants.items():
            if question == ALL_QUESTIONS and len(own) < len(entrants[VIRTUAL_BEST]):
                continue
            solved = [seconds for seconds in own.values() if seconds is not None]
            wrong = sum(r["entrant"] == entrant and r["correct"] is False for r in group)
            par2 = (sum(solved) + 2 * limit * (len(own) - len(solved))) / len(own)
            rows.append(Score(question, entrant, len(own), len(solved), wrong, par2))
        table += sorted(rows, key=lambda score: (score.entrant == VIRTUAL_BEST, score.par2))
    return table
