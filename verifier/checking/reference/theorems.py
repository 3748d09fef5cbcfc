"""Claims about many classes. Each formula is rebuilt from the claim, never read from the bundle.

`formulas` is the module `concept_encodings.claims.rebuilding`, which is trusted as encodings are.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from .certificate import Assurance, Checker, Value, Verdict
from .clausal import check_proof
from .conditions import direct_value
from .fields import array, indices, integer, record, require, shown
from .folder import Folder
from .hodges import derived_bound
from .statements import quantity_name
from .table import Table

_MAX_COMBINATIONS = 100_000
VerdictOn = Callable[[Table, object], Verdict]  # on a matrix and the name of a certificate


class Theorems:
    def __init__(
        self, folder: Folder, formulas: Any, verdict_on: VerdictOn, tick: Callable[[], None]
    ) -> None:
        self._folder = folder
        self._formulas = formulas
        self._verdict_on = verdict_on
        self._tick = tick

    def check(self, entry: dict[str, Any]) -> Assurance:
        rules: dict[str, tuple[Callable[..., Assurance], str]] = {
            "counterexample": (self._counterexample, "claim among matrix certificates"),
            "smallest": (self._smallest, "claim among matrix most cases"),
            "up-to": (self._up_to, "claim among points most cases"),
            "one-size": (self._one_size, "claim among points group cases"),
            "every-size": (self._every_size, "claim cases"),
            "extremal": (
                self._extremal,
                "halfgraph convention lower upper matrix certificates base",
            ),
        }
        require(type(entry["kind"]) is str and entry["kind"] in rules, "its kind is unknown")
        rule, keys = rules[entry["kind"]]
        _, version, *fields = record(entry, "the claim", "kind", "encoding_version", *keys.split())
        require(
            integer(version, "the version") == self._formulas.VERSION, "its encoding is unknown"
        )
        return rule(*fields)

    def _counterexample(
        self, text: object, among: object, matrix: object, certificates: object
    ) -> Assurance:
        claim, table = self._parse(text), self._folder.table(matrix)
        _size(table, self._kind(among))
        known: dict[str, Sequence[Value]] = {}
        for name in claim.names:
            if direct := direct_value(table, name, self._tick):
                known[name] = direct[:1]
        levels: set[Assurance] = set()
        for name in array(certificates, "the certificates"):
            verdict = self._verdict_on(table, name)
            levels |= {verdict.lower_assurance, verdict.upper_assurance}
            quantity = quantity_name(verdict.question, verdict.dual, verdict.parameters)
            if verdict.lower == verdict.upper:
                known[quantity or ""] = [verdict.lower]
            elif type(verdict.lower) is int:  # there are too many fractions to try
                upper = min(verdict.upper, verdict.lower + _MAX_COMBINATIONS)
                known[quantity or ""] = range(verdict.lower, upper + 1)
        names = [_in_lowest_terms(name) for name in claim.names]
        require(known.keys() >= set(names), "a quantity of the claim has no certificate")
        require(
            prod(len(known[name]) for name in names) <= _MAX_COMBINATIONS,
            "the intervals are too wide",
        )
        for values in product(*(known[name] for name in names)):
            truth = self._formulas.substitute(
                claim.term, dict(zip(claim.names, values, strict=True))
            )
            require(truth == 0, f"the values {values} do not break the claim")
        return "proof" if "proof" in levels else "checked"

    def _smallest(
        self, text: object, among: object, matrix: object, most: object, cases: object
    ) -> Assurance:
        table = self._folder.table(matrix)
        fewer = _size(table, self._kind(among)) - 1
        return self._up_to(text, among, table.points, most, cases, fewer)

    def _up_to(
        self,
        text: object,
        among: object,
        points: object,
        most: object,
        cases: object,
        last: int | None = None,
    ) -> Assurance:
        """Every cube of every size needs a case. The last size may have a limit of its own."""
        claim, kind = self._parse(text), self._kind(among)
        listed = [
            record(c, "a case", "points", "most", "cube", "file") for c in array(cases, "the cases")
        ]
        largest, proved = integer(points, "the number of points", self._formulas.MAX_POINTS + 1), 0
        for size in range(1, largest + 1):
            limits = [1 << size if kind == "matrix" else size * (size - 1) // 2]
            limits += [] if most is None else [integer(most, "the limit on the size")]
            limits += [last] if last is not None and size == largest else []
            if (needed := min(limits)) < (kind == "matrix"):
                continue  # there is no such class
            for cube in range(1 << self._formulas.split_depth(size)):
                own = [
                    c
                    for c in listed
                    if (c[0], c[2]) == (size, cube) and integer(c[1], "a limit") >= needed
                ]
                require(bool(own), f"no case covers cube {cube} on {size} points")
                formula = self._formulas.SizeFormula(claim.term, kind, size, own[0][1], cube)
                self._refute(formula, own[0][3], self._rule_out)
                proved += 1
        require(proved > 0, "it rules out nothing")
        return "proof"

    def _one_size(
        self, text: object, among: object, points: object, group: object, cases: object
    ) -> Assurance:
        """Every box of the claim needs a case."""
        size = integer(points, "the number of points", 64)
        moves = [indices(each, "a generator", size) for each in array(group, "the group")]
        require(all(len(each) == size for each in moves), "a generator must permute the points")
        self._formulas.require_size(size, moves)
        asked = (self._parse(text).term, self._kind(among), size)
        listed = [record(case, "a case", "box", "file") for case in array(cases, "the cases")]
        for box in range(self._formulas.count_formulas(*asked)):
            own = [file for number, file in listed if integer(number, "a box") == box]
            require(bool(own), f"no case covers box {box}")
            self._refute(self._formulas.BoxFormula(*asked, moves, box), own[0], self._rule_out)
        return "proof"

    def _rule_out(self, formula: Any, lemma: object) -> None:
        name, k, rows, witness = array(lemma, "a lemma", 4)
        known = type(name) is str and (name, integer(k, "a lemma's value")) in formula.optimistic
        require(known, "the formula takes no such lemma")
        width = formula.unknown.points
        matrix = [
            [integer(b, "an entry", 2) for b in array(r, "a row", width)]
            for r in array(rows, "a class")
        ]
        table = Table([tuple(x for x in range(width) if row[x]) for row in matrix], width)
        checker = Checker(table, name, {}, self._formulas.clauses, self._tick)
        require(checker.rules.minimises and checker.measure(witness)[0] < k, "a lemma is not shown")
        formula.rule_out(name, k, matrix)

    def _every_size(self, text: object, cases: object) -> Assurance:
        problems = self._formulas.tree_problems(self._parse(text).term)
        require(bool(problems), "the claim does not come down to tree matrices")
        keys = ("depth", "limits", "transposed", "file")
        listed = [record(case, "a case", *keys) for case in array(cases, "the cases")]
        for problem in problems:
            own = [file for *stated, file in listed if stated == [*problem.to_json().values()]]
            require(bool(own), f"no case covers {problem.to_json()}")

            def limit(formula: Any, lemma: object, problem: Any = problem) -> None:
                name, points = array(lemma, "a lemma", 2)
                require(
                    name in [known for known, _ in problem.limits], "the case has no such limit"
                )
                formula.limit(name, indices(points, "a lemma's points", (1 << problem.depth) - 1))

            self._refute(self._formulas.TreeFormula(problem), own[0], limit)
        return "proof"

    def _extremal(
        self,
        size: object,
        convention: object,
        lower: object,
        upper: object,
        matrix: object,
        certificates: object,
        base: object,
    ) -> Assurance:
        most = integer(size, "the half-graph size", 64)
        example = f"{_halfgraph(convention)} > {most} or ldim < {integer(lower, 'the lower bound')}"
        level = self._counterexample(example, "matrix", matrix, certificates)
        if upper is None and base is None:
            return level
        its, its_size, ldim, cases = record(
            base, "the base", "convention", "halfgraph", "ldim", "cases"
        )
        its_size, ldim = integer(its_size, "a size", 64), integer(ldim, "a dimension", 64)
        self._every_size(f"{_halfgraph(its)} <= {its_size} -> ldim <= {ldim}", cases)
        derived = derived_bound(str(convention), most, its, its_size, ldim)
        require(
            derived is not None and derived <= integer(upper, "the upper bound"),
            "the upper bound does not follow",
        )
        return "proof"

    def _refute(self, formula: Any, file: object, add: Callable[[Any, object], None]) -> None:
        lemmas, steps = record(self._folder.json(file), "a case's file", "lemmas", "steps")
        for lemma in array(lemmas, "the lemmas"):
            self._tick()
            add(formula, lemma)
        check_proof(formula.model.clauses, steps, self._tick)

    def _parse(self, text: object) -> Any:
        require(type(text) is str, "the claim must be text")
        claim = self._formulas.parse_claim(text)
        require(claim.text == text, "the claim must have single spaces")
        return claim

    def _kind(self, among: object) -> str:
        require(type(among) is str and among in self._formulas.KINDS, f"{shown(among)} is unknown")
        return str(among)


def _in_lowest_terms(name: str) -> str:
    question, _, epsilon = name.removesuffix(")").partition("(")
    return f"{question}({Fraction(epsilon)})" if epsilon else name


def _halfgraph(convention: object) -> str:
    require(convention in ("lt", "le", "chain"), f"the convention {shown(convention)} is unknown")
    return "halfgraph" if convention == "lt" else f"halfgraph_{convention}"


def _size(table: Table, kind: str) -> int:
    """The number of concepts, or of edges. A graph is rejected unless it is one."""
    if kind == "matrix":
        return len(table.concepts)
    require(list(table.rows) == list(table.columns), "the graph's matrix is not symmetric")
    loops = [vertex in row for vertex, row in enumerate(table.rows)]
    require(set(loops) == {kind == "closed-graph"}, "the graph's matrix has the wrong diagonal")
    return (sum(map(len, table.rows)) - sum(loops)) // 2
