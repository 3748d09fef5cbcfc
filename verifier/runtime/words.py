"""Small phrases that results, messages and pictures share."""

import re

ANSWERS = {True: "yes", False: "no", None: "unknown"}


def printable(name: str) -> str:
    """A name from a file, with anything that a terminal would act on spelled out."""
    if name.isprintable():
        return name
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in name)


def markdown_text(name: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$@#!])", r"\\\1", printable(name))


def shortened(name: str, longest: int = 36) -> str:
    name = printable(name)
    return name if len(name) <= longest else name[: longest - 1] + "…"


def plural(noun: str) -> str:
    return {"vertex": "vertices", "class": "classes"}.get(noun, f"{noun}s")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def interval(lower: int, upper: int) -> str:
    return str(lower) if lower == upper else f"between {lower} and {upper}"
