"""Reading the model that some solver printed."""

import re
from dataclasses import dataclass

from verifier.errors import InputError

_LITERAL = re.compile(r"(-|~)?(x)?([0-9]{1,18})")
# A line of a MIP solution file: perhaps an index, then a variable and its value.
_VALUE = re.compile(
    r"(?:[0-9]+\s+)?x([0-9]{1,18})\s+([-+]?[0-9]+\.?[0-9]*(?:[eE][-+]?[0-9]+)?)(?:\s.*)?"
)


@dataclass(frozen=True)
class PrintedModel:
    true: set[int]
    named: bool  # its variables are x1, x2, ..., as in OPB, LP and MPS


def parse_model(text: str, name: str) -> PrintedModel:
    """From `v` lines, MiniSat's result file, or lines of variables and values."""
    true: set[int] = set()
    named = seen = False
    lines = [line.strip() for line in text.splitlines()]
    for number, line in enumerate(lines, 1):
        if line in ("s UNSATISFIABLE", "s UNKNOWN", "UNSAT"):
            raise InputError(
                f"{name}, line {number}: the solver found no model, so there is no witness"
            )
        if value := _VALUE.fullmatch(line):
            named = seen = True
            true.update([int(value[1])] if float(value[2]) > 0.5 else [])
        elif line.split()[:1] == ["v"] or (number > 1 and lines[0] == "SAT"):
            for word in line.removeprefix("v").split():
                if not (literal := _LITERAL.fullmatch(word)):
                    raise InputError(f"{name}, line {number}: {word[:40]!r} is not a literal")
                seen, named = True, named or bool(literal[2])
                true.update([] if literal[1] else [int(literal[3])])
    if not seen:
        raise InputError(f"{name}: it holds no v lines, and no values of variables")
    return PrintedModel(true - {0}, named)
