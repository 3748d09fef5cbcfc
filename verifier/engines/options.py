"""How a question is to be answered."""

from dataclasses import dataclass

from verifier.runtime.arguments import require_integer, require_seed


@dataclass(frozen=True, kw_only=True)
class Options:
    """The driver fills in `auto` and the solver. A `prove` of None checks within a budget."""

    engine: str = "auto"
    solver: str | None = None
    encoding: str | None = None
    prove: bool | None = None
    threads: int | None = None
    seed: int = 0
    symmetry: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", require_seed(self.seed))
        if self.threads is not None:
            object.__setattr__(self, "threads", require_integer("threads", self.threads, 1, 1024))
