"""Nested brackets of any kind, as a tree. It gives them no meaning."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from verifier.formats.source import ParseError

_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_DEEPEST = 20
_TOKENS_PER_TICK = 10_000
_QUOTED = r"""(?:"[^"\n]*"|(?<![\w)\]}])'[^'\n]*')"""
_NAME = rf"{_QUOTED}|\w[\w .'^-]{{0,60}}?(?:[(\[{{]\w+[)\]}}])?"
# Most lists are short and hold no others, and one match takes each of those whole.
# In braces, #ml and f(x) are items.
_INSIDE_AN_ITEM = r"(?<![:=] )(?<![:=])[(\[](?![0-9]+ [0-9])[^,(){}\[\]\n]+[)\]]"
_IN_BRACES = rf"(?:{_QUOTED}|[^(){{}}\[\]\n]|{_INSIDE_AN_ITEM})*+"
_TOKEN = re.compile(
    rf"(?P<comment>(?:[#%]|//).*|\(\*.*?\*\)|/\*.*?\*/)"
    rf"|(?:(?P<name>{_NAME})[ \t]*(?::=|=>?|:|<-|->)[ \t]*)?(?P<call>[a-zA-Z][\w.]*+)?"
    rf"(?P<list>\{{{_IN_BRACES}\}}|\[[-+\w.,\s]*+\]|[\[{{(])"
    rf"|(?P<close>[\]}})])|{_QUOTED}|[\s,;]+|[^\s,;(){{}}\[\]]+"
)


@dataclass(eq=False, slots=True)
class Group:
    """`name = call(...)`, where the name and the call are optional."""

    line: int
    column: int
    bracket: str
    name: str | None = None
    call: str = ""
    groups: list["Group"] = field(default_factory=list)
    pieces: list[tuple[int, int, str]] = field(default_factory=list)  # line, column and text

    @property
    def text(self) -> str:
        """What it holds besides its groups."""
        return "".join(text for _, _, text in self.pieces)


def parse(text: str, line: int, tick: Callable[[], None]) -> Group:
    """The text, which starts at this line, as a group without a bracket."""
    open_groups, line_start = [Group(line, 1, "")], 0
    for count, token in enumerate(_TOKEN.finditer(text), 1):
        if count % _TOKENS_PER_TICK == 0:
            tick()
        column, parent = token.start() - line_start + 1, open_groups[-1]
        if whole := token["list"]:
            group = Group(line, column, whole[0], token["name"], token["call"] or "")
            parent.groups.append(group)
            if whole[1:]:
                group.pieces.append((line, column + 1, whole[1:-1]))
            else:
                open_groups.append(group)
            if len(open_groups) > _DEEPEST:
                raise ParseError(line, "the brackets are nested too deeply", column)
        elif closer := token["close"]:
            if closer != _CLOSERS.get(open_groups.pop().bracket):
                raise ParseError(line, f"{closer} does not match its opening bracket", column)
        elif not token["comment"]:
            parent.pieces.append((line, column, token[0]))
        if "\n" in token[0]:
            line, line_start = line + token[0].count("\n"), text.rfind("\n", 0, token.end()) + 1
    if bracket := open_groups[-1].bracket:
        raise ParseError(line, f"the file ends before {bracket} is closed")
    return open_groups[0]
