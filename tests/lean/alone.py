"""The verified checker with no other checker before it."""

import verifier
from verifier.checking.reference import RejectedError
from verifier.checking.tables import table_of
from verifier.lean import statements, supports
from verifier.lean.executable import verify
from verifier.lean.statements import Request


def accepts(request):
    try:
        return verify(request) == "checked"
    except RejectedError:
        return False


def shows(matrix, bound, support, dual=False):
    statement = statements.about(table_of(verifier.read(matrix)), dual, [bound])
    return accepts(Request(statement, supports.backing([support])))


def shows_at_most(matrix, convention, upper, evidence, dual=False):
    """Of half-graphs, or of VC if there is no convention."""
    table = table_of(verifier.read(matrix))
    question = "halfgraph" if convention else "vc"
    quantity = statements.halfgraph(convention) if convention else statements.VC
    asked, parameters = table.transposed() if dual else table, {"convention": convention}
    support = supports.of_upper_bound(question, parameters, asked, upper, evidence)
    return shows(matrix, statements.at_most(quantity, upper), support, dual)
