"""The deepest shattered tree of moves."""

from verifier.engines.question import KernelSearch, Resources
from verifier.questions.games.search import GameSearch
from verifier.questions.moves import OfMoves
from verifier.questions.trees import DeepestTree


class TreeOfMoves(OfMoves, DeepestTree):
    def kernel_search(self, resources: Resources) -> KernelSearch:
        return GameSearch(self.moves.board, "LDIM", resources)
