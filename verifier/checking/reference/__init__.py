"""The trusted part: it believes nothing in a certificate, and runs no solver.

It uses the standard library only and imports nothing else from this project.
docs/certificates.md specifies what it accepts.
"""

from .certificate import (
    FORMAT,
    Checker,
    Value,
    Verdict,
    check_certificate,
    least_version,
    parse,
    rules_for,
)
from .clausal import check_proof
from .fields import RejectedError
from .rules import rules_of
from .table import Table

__all__ = [
    "FORMAT",
    "Checker",
    "RejectedError",
    "Table",
    "Value",
    "Verdict",
    "check_certificate",
    "check_proof",
    "least_version",
    "parse",
    "rules_for",
    "rules_of",
]
