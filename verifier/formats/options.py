"""The flags that say how to read a class."""

from dataclasses import dataclass

from verifier.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    closed: bool = False
    directed: bool = False
    bipartite: bool = False
    header: bool | None = None  # None: tell from the content
    names: bool | None = None
    select: str | None = None  # a sheet or an array, in a file with several

    def __post_init__(self) -> None:
        if self.bipartite and (self.closed or self.directed):
            raise InputError("--bipartite goes with neither --closed nor --directed")

    def refuse(self, what: str, *flags: str) -> None:
        """A flag that would be ignored is an error, as the user expects it to matter."""
        for flag in flags:
            if getattr(self, flag) is not getattr(ReadOptions, flag):
                raise InputError(f"--{flag} does not apply to {what}")
