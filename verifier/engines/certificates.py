"""Writing a certificate."""

from verifier.checking.reference import FORMAT, Value, least_version
from verifier.checking.tables import table_of
from verifier.engines.packed import as_text
from verifier.engines.question import Question
from verifier.runtime.files import PathLike, write_atomically
from verifier.runtime.plain import Json, plain

Bound = tuple[Value, Json | None]  # with its evidence


def certificate_of(question: Question, witness: Json | None, lower: Bound, upper: Bound) -> Json:
    return {
        "format": FORMAT,
        "version": least_version(question.name, question.parameters, witness, lower[1], upper[1]),
        "matrix": table_of(question.original).fingerprint(),
        "question": question.name,
        "dual": question.dual,
        "parameters": question.parameters,
        "lower": plain(question.number(lower[0])),
        "upper": plain(question.number(upper[0])),
        "witness": witness,
        "lower_evidence": lower[1],
        "upper_evidence": upper[1],
    }


def save_certificate(certificate: Json | None, path: PathLike) -> None:
    write_atomically(path, as_text(certificate) + "\n")
