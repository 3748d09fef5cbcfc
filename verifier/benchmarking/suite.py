"""Reading a suite: a built-in name, a TOML file, or a folder of classes."""

import tomllib
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from verifier.api.reading import read
from verifier.catalogue import QUESTIONS
from verifier.engines.question import Question
from verifier.families import build_family
from verifier.questions import declaration, pose
from verifier.runtime.errors import InputError
from verifier.runtime.files import PathLike, read_bytes

BUILT_IN = ("quick", "standard", "hard")
_DEFAULT_SECONDS = 10.0
_READING: dict[str, Any] = {"format": str, "closed": bool, "directed": bool, "bipartite": bool}
_PARAMETERS = {
    p.name: bool if p.is_switch else int if p.is_count else str | float
    for q in QUESTIONS
    for p in declaration(q).takes
    if not p.is_list
}
_KEYS: dict[str, Any] = {
    "question": str,
    "family": str | list,
    "file": str | list,
    "dual": bool,
    **_PARAMETERS,
    "offsets": list,
    **_READING,
}


@dataclass(frozen=True)
class Problem:
    """One question about one class. It is asked at its true value plus each offset."""

    name: str
    question: Question
    offsets: tuple[int, ...] = (0, 1)

    def sizes(self, lower: int, upper: int) -> list[int]:
        """Offsets count down from the certified lower bound, and up from the upper one."""
        sizes = (offset + (upper if offset > 0 else lower) for offset in self.offsets)
        return [size for size in dict.fromkeys(sizes) if size >= 1]

    def title(self, size: int) -> str:
        given = self.question.parameters.items()
        shown = "".join(f" {key if value is True else value}" for key, value in given if value)
        return f"{self.question.name}{shown} >= {size}: {self.name}"


@dataclass(frozen=True)
class Suite:
    source: PathLike
    problems: list[Problem]
    time_limit: float = _DEFAULT_SECONDS
    value_limit: float | None = None

    @property
    def name(self) -> str:
        """Without the folders above it, as results are for publishing."""
        return Path(self.source).absolute().name

    @property
    def inputs(self) -> tuple[object, ...]:
        return (self.source, *(problem.question.original for problem in self.problems))


def load_suite(suite: PathLike) -> Suite:
    if suite in BUILT_IN:
        text = (
            resources.files("verifier.benchmarking")
            .joinpath("suites", f"{suite}.toml")
            .read_bytes()
        )
        return _from_toml(text, str(suite), Path())
    path = Path(suite)
    if not path.exists():
        raise InputError(
            f"{suite}: no such file or folder; the built-in suites are {', '.join(BUILT_IN)}"
        )
    if not path.is_dir():
        return _from_toml(read_bytes(path), str(suite), path.parent)
    files = sorted(
        file for file in path.iterdir() if file.is_file() and not file.name.startswith(".")
    )
    if not files:
        raise InputError(f"{suite}: the folder holds no files")
    classes = {file.name: read(file) for file in files}
    kinds = [declaration(question) for question in QUESTIONS]
    asked = [kind for kind in kinds if kind.reported and not any(p.required for p in kind.takes)]
    return Suite(
        suite, [Problem(name, kind(data)) for kind in asked for name, data in classes.items()]
    )


def _from_toml(content: bytes, name: str, folder: Path) -> Suite:
    try:
        table = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: it is not TOML ({error})") from None
    _require_keys(
        table, {"time_limit": int | float, "value_limit": int | float, "problem": list}, name
    )
    problems = []
    for number, entry in enumerate(table.get("problem", []), 1):
        where = f"{name}, problem {number}"
        _require_keys(entry, _KEYS, where)
        try:
            problems += _problems(entry, folder)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
    if not problems:
        raise InputError(f"{name}: it has no [[problem]]")
    return Suite(
        name, problems, table.get("time_limit", _DEFAULT_SECONDS), table.get("value_limit")
    )


def _require_keys(table: object, allowed: dict[str, Any], where: str) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{where}: expected a table")
    for key, value in table.items():
        if key not in allowed:
            raise InputError(
                f"{where}: the key {key!r} is unknown; choose from {', '.join(allowed)}"
            )
        if not isinstance(value, allowed[key]):
            raise InputError(f"{where}: {key} cannot be {value!r}")


def _problems(entry: dict[str, Any], folder: Path) -> list[Problem]:
    if "question" not in entry or ("family" in entry) == ("file" in entry):
        raise InputError("it needs a question, and either a family or a file")
    offsets = tuple(entry.get("offsets", Problem.offsets))
    if not all(type(offset) is int and abs(offset) <= 1000 for offset in offsets):
        raise InputError("offsets must be small integers")
    sources = entry.get("family", entry.get("file"))
    problems = []
    for source in map(str, sources if isinstance(sources, list) else [sources]):
        family, *arguments = source.split() or [""]
        origin = folder / source if "file" in entry else build_family(family, arguments)
        data = read(origin, **{key: entry[key] for key in _READING if key in entry})
        parameters = {key: entry.get(key) for key in _PARAMETERS}
        question = pose(entry["question"], data, entry.get("dual", False), **parameters)
        question.require_formula()
        flags = [flag for flag in ("closed", "directed", "bipartite") if entry.get(flag)]
        flags += ["dual"] * question.dual
        problems.append(Problem(", ".join([source, *flags]), question, offsets))
    return problems
