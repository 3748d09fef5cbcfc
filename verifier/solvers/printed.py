"""Reading the model that some solver printed."""

import re
from dataclasses import dataclass

from verifier.runtime.errors import InputError

_LITERAL = re.compile(r"(-|~)?(x)?([0-9]{1,18})")
_BITS = re.compile(r"[01]+")
# A line of a MIP solution file: perhaps an index, then a variable and its value.
_VALUE = re.compile(
    r"(?:[0-9]+\s+)?x([0-9]{1,18})\s+([-+]?[0-9]+\.?[0-9]*(?:[eE][-+]?[0-9]+)?)(?:\s.*)?"
)
_NO_MODEL = ("s UNSATISFIABLE", "s UNKNOWN", "UNSAT", "no solution available")


@dataclass(frozen=True)
class PrintedModel:
    true: set[int]
    named: bool  # its variables are x1, x2, ..., as in OPB, LP and MPS


def parse_model(text: str, name: str) -> PrintedModel:
    """From `v` lines, MiniSat's result file, or lines of variables and values.

    An optimiser may print each model that it finds, with its objective. The last one counts.
    """
    values: set[int] | None = None
    v_lines: list[tuple[int, str]] = []
    is_complete = False
    lines = [" ".join(line.split()) for line in text.splitlines()]
    for number, line in enumerate(lines, 1):
        if line in _NO_MODEL:
            raise InputError(
                f"{name}, line {number}: the solver found no model, so there is no witness"
            )
        if line.startswith("objective value:"):  # SCIP lists only the variables that are not 0
            values = set()
        elif value := _VALUE.fullmatch(line):
            values = values or set()
            values.update([int(value[1])] if float(value[2]) > 0.5 else [])
        elif line.startswith(("o ", "s ")):
            is_complete = True
        elif line.startswith("v ") or (number > 1 and line and lines[0] == "SAT"):
            if is_complete:
                v_lines, is_complete = [], False
            v_lines.append((number, line.removeprefix("v ")))
    if v_lines:
        return _from_v_lines(v_lines, name)
    if values is None:
        raise InputError(f"{name}: it holds no v lines, and no values of variables")
    return PrintedModel(values, named=True)


def _from_v_lines(lines: list[tuple[int, str]], name: str) -> PrintedModel:
    """Literals, or as MaxSAT solvers print it, one bit for each variable."""
    words = [word for _, line in lines for word in line.split()]
    is_unspaced = len(words) == len(lines)
    # A list of literals names no variable twice, and has a 0 only at its end.
    are_spaced_bits = set(words) <= {"0", "1"} and words not in (["1"], ["1", "0"])
    if (is_unspaced or are_spaced_bits) and _BITS.fullmatch(bits := "".join(words)):
        return PrintedModel({x for x, bit in enumerate(bits, 1) if bit == "1"}, named=False)
    values: dict[int, bool] = {}
    named = False
    for number, line in lines:
        for word in line.split():
            if not (literal := _LITERAL.fullmatch(word)):
                raise InputError(f"{name}, line {number}: {word[:40]!r} is not a literal")
            named |= bool(literal[2])
            variable, value = int(literal[3]), not literal[1]
            if 0 in values:
                raise InputError(f"{name}, line {number}: the model goes on after its closing 0")
            if values.setdefault(variable, value) != value:
                raise InputError(f"{name}, line {number}: variable {variable} has both values")
    return PrintedModel({x for x, value in values.items() if x and value}, named)
