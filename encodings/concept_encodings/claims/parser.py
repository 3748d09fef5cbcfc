"""Reads a claim. Nothing in it is ever run as code.

From loosest to tightest: `->` (to the right), `or`, `and`, `not`, comparisons (which chain),
`+` and `-`, `*`, a leading minus, `^` (to the right).
"""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass

from concept_encodings.claims import ClaimError
from concept_encodings.claims.conditions import CONDITIONS
from concept_encodings.claims.names import QUANTITIES, TAKE_ERRORS, WITHOUT_CIRCUIT, quantity
from concept_encodings.claims.terms import COMPARISONS, Claim, Term, Undefined, apply

_MAX_CHARACTERS = 1000
_MAX_TOKENS = 300
_MAX_DEPTH = 24
_TOKEN = re.compile(r"[A-Za-z_][A-Za-z_0-9]*|[0-9]+|->|=>|<=|>=|==|!=|\*\*|\S")
_SPELLINGS = {"=": "==", "=>": "->", "**": "^", "≤": "<=", "≥": ">=", "≠": "!=", "→": "->"}
_NAMES = (*QUANTITIES, *WITHOUT_CIRCUIT)
_FUNCTIONS = ("lg", "min", "max", "binom")


@dataclass(frozen=True)
class _Parsed:
    term: Term
    is_statement: bool
    position: int


def parse_claim(text: str, statement: bool = True) -> Claim:
    """Or if it is no statement, a number."""
    text = " ".join(text.split())
    if len(text) > _MAX_CHARACTERS or len(_TOKEN.findall(text)) > _MAX_TOKENS:
        raise ClaimError(f"a claim may have {_MAX_CHARACTERS} characters and {_MAX_TOKENS} symbols")
    return _Parser(text).claim(statement)


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        found = [(_SPELLINGS.get(m[0], m[0]), m.start()) for m in _TOKEN.finditer(text)]
        self._tokens = [("", len(text)), *reversed(found)]
        self._depth = 0
        self._names: dict[str, None] = {}

    def claim(self, statement: bool) -> Claim:
        whole = self._implication()
        if self._next:
            raise self._unexpected("an operator", ["and", "or"])
        return Claim(self._text, self._as(whole, statement=statement), tuple(self._names))

    @property
    def _next(self) -> str:
        return self._tokens[-1][0]

    def _take(self, *tokens: str) -> tuple[str, int] | None:
        return self._tokens.pop() if self._next in tokens else None

    def _expect(self, token: str) -> int:
        if (taken := self._take(token)) is None:
            raise self._unexpected(repr(token))
        return taken[1]

    def _error(self, cause: str, position: int) -> ClaimError:
        return ClaimError(cause, self._text, position)

    def _unexpected(self, wanted: str, words: list[str] | None = None) -> ClaimError:
        token, position = self._tokens[-1]
        close = difflib.get_close_matches(token.lower(), words or [], n=1, cutoff=0.6)
        hint = f"; did you mean {close[0]}?" if close else ""
        hint = "; there is no division, so multiply the other side" if token == "/" else hint
        return self._error(
            f"expected {wanted}, found {repr(token) if token else 'the end'}{hint}", position
        )

    def _as(self, parsed: _Parsed, *, statement: bool) -> Term:
        if parsed.is_statement != statement:
            wanted = (
                "a comparison, such as ldim <= 3" if statement else "a number, not a comparison"
            )
            raise self._error(f"expected {wanted}", parsed.position)
        return parsed.term

    def _apply(self, name: str, position: int, *operands: _Parsed) -> _Parsed:
        logical = name in ("and", "or", "not")
        term = apply(name, *(self._as(operand, statement=logical) for operand in operands))
        if isinstance(term, Undefined):
            raise self._error(term.why, position)
        return _Parsed(term, logical or name in COMPARISONS, min(position, operands[0].position))

    def _nested(self, parse: Callable[[], _Parsed]) -> _Parsed:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise self._error(f"the claim is nested over {_MAX_DEPTH} deep", self._tokens[-1][1])
        parsed = parse()
        self._depth -= 1
        return parsed

    def _chain(self, parse: Callable[[], _Parsed], *operators: str) -> _Parsed:
        left = parse()
        while taken := self._take(*operators):
            left = self._apply(*taken, left, parse())
        return left

    def _implication(self) -> _Parsed:
        left = self._chain(lambda: self._chain(self._negation, "and"), "or")
        if taken := self._take("->"):
            return self._apply(
                "or", taken[1], self._apply("not", taken[1], left), self._nested(self._implication)
            )
        return left

    def _negation(self) -> _Parsed:
        if taken := self._take("not"):
            return self._apply(*taken, self._nested(self._negation))
        left, whole = self._sum(), None
        while taken := self._take(*COMPARISONS):
            right = self._sum()
            link = self._apply(*taken, left, right)
            left, whole = (
                right,
                link if whole is None else self._apply("and", taken[1], whole, link),
            )
        return whole or left

    def _sum(self) -> _Parsed:
        return self._chain(lambda: self._chain(self._signed, "*"), "+", "-")

    def _signed(self) -> _Parsed:
        if taken := self._take("-"):
            return self._apply(*taken, _Parsed(0, False, taken[1]), self._nested(self._signed))
        base = self._atom()
        if taken := self._take("^"):
            return self._apply(*taken, base, self._nested(self._signed))
        return base

    def _atom(self) -> _Parsed:
        token, position = self._tokens[-1]
        if not (token.isascii() and token.isdigit()) and token not in ("(", *_NAMES, *_FUNCTIONS):
            own = ", ".join(name for name in _NAMES if not name.startswith("dual_"))
            listed = f" ({own}; and duals such as dual_ldim)" if token.isidentifier() else ""
            raise self._unexpected(f"a quantity{listed} or a number", [*_NAMES, *_FUNCTIONS])
        self._tokens.pop()
        if token.isdigit():
            return _Parsed(int(token), False, position)
        if token == "(":
            inner = self._nested(self._implication)
            self._expect(")")
            return inner
        if token in _FUNCTIONS:
            return self._call(token, position)
        takes_one = token == "uniform" or (token in QUANTITIES and QUANTITIES[token].takes_epsilon)
        name = self._with_argument(token) if takes_one else self._with_errors(token)
        self._names[name] = None
        if token in CONDITIONS:
            return _Parsed(apply(">=", name, 1), True, position)
        return _Parsed(name, False, position)

    def _call(self, function: str, position: int) -> _Parsed:
        self._expect("(")
        operands = [self._nested(self._sum)]
        takes_many = function in ("min", "max")
        while function != "lg" and (len(operands) == 1 or (takes_many and self._next == ",")):
            self._expect(",")
            operands.append(self._nested(self._sum))
        self._expect(")")
        return self._apply(function, position, *operands)

    def _with_errors(self, name: str) -> str:
        if name not in TAKE_ERRORS or not self._take("("):
            return name
        if not re.fullmatch("[0-9]{1,9}", self._next):
            raise self._unexpected("the number of errors")
        errors = int(self._tokens.pop()[0])
        self._expect(")")
        return f"{name}({errors})" if errors else name

    def _with_argument(self, function: str) -> str:
        start = self._expect("(") + 1
        while self._next not in (")", ""):
            self._tokens.pop()
        argument = self._text[start : self._expect(")")].replace(" ", "")
        try:
            quantity(f"{function}({argument})")
        except ClaimError as error:
            raise self._error(str(error), start) from None
        return f"{function}({argument})"
