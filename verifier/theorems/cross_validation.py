"""Running both Hodges constructions on real witnesses, through the checker."""

from verifier.assurance import Level, weakest
from verifier.checker import Checker, RejectedError, Table
from verifier.errors import EngineError
from verifier.questions.formulas import rebuild_clauses
from verifier.result import Json, Result
from verifier.theorems.conversions import chain_from_tree, chain_within, tree_from_chain


def convert_witnesses(table: Table, ldim: Result, halfgraph: Result) -> tuple[Json, Json, Level]:
    """The tree made from the half-graph, and the chain made from the tree.

    Each is checked to have the size that its construction promises.
    """
    convention = halfgraph.parameters["convention"]
    chain_size = max(0, halfgraph.lower - (convention != "chain"))
    depth, size = (chain_size + 1).bit_length() - 1, (ldim.lower + 1).bit_length() - 1
    tree = tree_from_chain(chain_within(halfgraph.witness, convention))
    chain = chain_from_tree(ldim.witness, ldim.lower, table.entry)
    try:
        of_tree = Checker(table, "ldim", {}, rebuild_clauses).check_lower(depth, tree)
        of_chain = Checker(
            table, "halfgraph", {"convention": "chain"}, rebuild_clauses
        ).check_lower(size, chain)
    except RejectedError as error:
        raise EngineError(f"the checker rejected a converted witness: {error}") from None
    return tree, chain, weakest(of_tree, of_chain)
