"""And-or circuits that become clauses only where, and in the direction that, they are used."""

from collections.abc import Callable, Iterable

from concept_encodings.model import Model

TRUE = 1
FALSE = -1
_MAX_INPUTS = 8_000_000


class Circuit:
    def __init__(self) -> None:
        self.model = Model(1, [[TRUE]])
        self._gates: dict[tuple[int, ...], int] = {}
        self._inputs: dict[int, tuple[int, ...]] = {}
        self._implies: dict[int, Callable[[], int]] = {}
        self._written: set[int] = set()
        self._size = 0

    def all_of(self, literals: Iterable[int]) -> int:
        inputs = set()
        for literal in literals:
            if literal == FALSE:
                return FALSE
            inputs.add(literal)
        key = tuple(sorted(inputs - {TRUE}))
        if len(key) <= 1:
            return key[0] if key else TRUE
        if key not in self._gates:
            self._size += len(key)
            if self._size > _MAX_INPUTS:
                raise MemoryError(f"the formula would hold over {_MAX_INPUTS:,} literals")
            self._gates[key] = self.model.variable()
            self._inputs[self._gates[key]] = key
        return self._gates[key]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of(-literal for literal in literals)

    def inputs_of(self, variable: int) -> tuple[int, ...]:
        """The literals whose conjunction it is; none if it is no gate."""
        return self._inputs.get(variable, ())

    def differ(self, a: int, b: int) -> int:
        return self.any_of([self.all_of([a, -b]), self.all_of([-a, b])])

    def guessed(self, if_true: Callable[[], int], if_false: Callable[[], int]) -> int:
        """A gate with a circuit for each direction, which may guess with free variables."""
        gate = self.model.variable()
        self._implies |= {gate: if_true, -gate: if_false}
        return gate

    def require(self, literal: int) -> None:
        """Assert a literal, and write what each gate under it implies."""
        self.model.clause(literal)
        pending = [literal]
        while pending:
            gate = pending.pop()
            if gate in self._implies:
                pending.append(self._implies.pop(gate)())
                self.model.clause(-gate, pending[-1])
            if gate in self._written or abs(gate) not in self._inputs:
                continue
            self._written.add(gate)
            if gate > 0:
                implied = self._inputs[gate]
                self.model.clauses.extend([-gate, literal] for literal in implied)
            else:
                implied = tuple(-literal for literal in self._inputs[-gate])
                self.model.clause(-gate, *implied)
            pending.extend(implied)
