"""The fewest membership queries that identify each concept."""

from verifier.questions.games import Game


class Membership(Game):
    name = "membership"
    heading = "Membership queries"
    witness_phrase = "a decision tree of depth {}"
    rules = "MEMBERSHIP"
    tree_name = "A decision tree"


QUESTION = Membership
