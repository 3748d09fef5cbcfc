"""The eluder dimension: the most points of a concept that in turn each rule out another."""

from verifier import _kernel
from verifier.questions.star import Star


class Eluder(Star):
    name = "eluder"
    heading = "Eluder dimension"
    witness_phrase = "an eluder sequence of length {}"
    search_type = _kernel.EluderSearch
    may_differ_later = True


QUESTION = Eluder
