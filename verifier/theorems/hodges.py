"""The Hodges bounds, tested on one class, with both constructions run on its witnesses."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from verifier.checking.assurance import UNCHECKED, Level, weakest
from verifier.checking.reference import RejectedError
from verifier.checking.tables import table_of
from verifier.engines.options import Options
from verifier.engines.result import Result
from verifier.engines.several import NamedProgress, answer_in_turn, first_stop
from verifier.model.concept_class import ConceptClass
from verifier.questions import pose
from verifier.questions.halfgraph import halfgraph_name
from verifier.render.text import Shown, list_lines, tree_lines
from verifier.runtime.errors import EngineError
from verifier.runtime.plain import Json, depth_of
from verifier.theorems.conversions import chain_from_tree, chain_within, tree_from_chain
from verifier.theorems.inequalities import BoundStatus, all_hold, bounds_between
from verifier.theorems.summary_rows import VERDICTS, table_lines_of


@dataclass(frozen=True)
class HodgesResult(Shown):
    ldim: Result
    dual_ldim: Result
    halfgraph: Result
    bounds: tuple[BoundStatus, ...]
    tree_from_halfgraph: Json = field(repr=False)
    halfgraph_from_tree: Json = field(repr=False)  # in the convention `chain`
    assurance: Level = UNCHECKED  # of these two

    @property
    def holds(self) -> bool | None:
        return all_hold(self.bounds)

    @property
    def stopped(self) -> str | None:
        return first_stop([self.ldim, self.dual_ldim, self.halfgraph])

    def to_json(self) -> Json:
        return {"holds": self.holds, **super().to_json(), "stopped": self.stopped}

    @property
    def _results(self) -> dict[str, Result]:
        half = halfgraph_name(self.halfgraph.parameters["convention"])
        return {"ldim": self.ldim, "dual_ldim": self.dual_ldim, half: self.halfgraph}

    def _lines(self) -> Iterator[str]:
        data = self.ldim._question.data
        yield from table_lines_of(self._results, self.bounds)
        tree, chain = self.tree_from_halfgraph, self.halfgraph_from_tree
        size, depth, level = self.halfgraph.lower, self.ldim.lower, self.assurance
        yield f"\nThe half-graph of size {size} gives a tree of depth {depth_of(tree)} ({level}):"
        yield from tree_lines(tree, data)
        yield f"\nThe tree of depth {depth} gives a chain of size {len(chain['points'])} ({level}):"
        yield from list_lines(chain, data)
        yield f"\n{VERDICTS[self.holds]}"


def cross_validate(
    data: ConceptClass, convention: str, options: Options, progress: NamedProgress | None
) -> HodgesResult:
    names = ("ldim", "dual_ldim", halfgraph_name(convention))
    results = answer_in_turn({name: pose(name, data) for name in names}, options, progress)
    ldim, dual, halfgraph = results.values()
    bounds = bounds_between(results, data.concepts)
    return HodgesResult(ldim, dual, halfgraph, bounds, *convert_witnesses(data, ldim, halfgraph))


def convert_witnesses(
    data: ConceptClass, ldim: Result, halfgraph: Result
) -> tuple[Json, Json, Level]:
    """The tree made from the half-graph, and the chain made from the tree.

    Each is checked to have the size that its construction promises.
    """
    convention = halfgraph.parameters["convention"]
    chain_size = max(0, halfgraph.lower - (convention != "chain"))
    depth, size = (chain_size + 1).bit_length() - 1, (ldim.lower + 1).bit_length() - 1
    tree = tree_from_chain(chain_within(halfgraph.witness, convention))
    chain = chain_from_tree(ldim.witness, ldim.lower, table_of(data).entry)
    try:
        of_tree = pose("ldim", data).checker().check_witness(depth, tree)
        of_chain = pose("halfgraph_chain", data).checker().check_witness(size, chain)
    except RejectedError as error:
        raise EngineError(f"the checker rejected a converted witness: {error}") from None
    return tree, chain, weakest(of_tree, of_chain)
