"""From the names that users give to points and concepts, to their numbers."""

import unicodedata
from collections.abc import Iterable, Sequence

from verifier.errors import InputError

Member = int | str
Members = Iterable[Member]


def _composed(name: str) -> str:
    """An accented letter has two spellings, which look the same."""
    return unicodedata.normalize("NFC", name)


class Directory:
    """Where the class has no names, a string may hold the number."""

    def __init__(self, names: Sequence[str] | None, count: int, what: str) -> None:
        self.count, self.what = count, what
        self._numbers: dict[str, list[int]] = {}
        for number, name in enumerate(map(str, range(count)) if names is None else names):
            self._numbers.setdefault(_composed(name), []).append(number)

    def __contains__(self, name: str) -> bool:
        return _composed(name) in self._numbers

    def number(self, member: Member) -> int:
        if isinstance(member, str):
            matches = self._numbers.get(_composed(member), [])
        else:
            is_number = hasattr(member, "__index__") and 0 <= member < self.count
            matches = [int(member)] if is_number else []
        if len(matches) != 1:
            how_many = "more than one" if matches else "no"
            raise InputError(f"{how_many} {self.what} is called {member!r}")
        return matches[0]


def resolve(
    members: Members, names: Sequence[str] | None, count: int, what: str
) -> tuple[int, ...]:
    """The numbers of a nonempty set."""
    if isinstance(members, str):
        raise InputError(f"give the {what}s as a list, not as one string")
    directory = Directory(names, count, what)
    resolved: dict[int, None] = {}
    for member in members:
        if (number := directory.number(member)) in resolved:
            raise InputError(f"the {what} {member!r} is given twice")
        resolved[number] = None
    if not resolved:
        raise InputError(f"the set of {what}s is empty")
    return tuple(resolved)
