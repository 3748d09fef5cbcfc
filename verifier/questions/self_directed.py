"""The self-directed mistake bound: the learner chooses the order of the points."""

from verifier.questions.games import Game


class SelfDirected(Game):
    name = "self_directed"
    heading = "Self-directed mistake bound"
    witness_phrase = "a learner's tree of questions that costs at most {}"
    rules = "SELF_DIRECTED"
    tree_name = "A learner's tree"


QUESTION = SelfDirected
