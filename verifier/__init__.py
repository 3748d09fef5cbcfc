"""Certified dimensions of finite concept classes.

The names in `__all__` are the public API; every submodule but `learn` is private.
"""

import importlib
import pkgutil
from typing import TYPE_CHECKING

# Lets a checkout find the compiled kernel of its installed copy.
__path__ = pkgutil.extend_path(__path__, __name__)
__version__ = "0.1.0"

if TYPE_CHECKING:
    from verifier import learn
    from verifier.api.checking import CheckResult, check
    from verifier.api.counterexamples import ExtremalResult, RefuteResult, extremal, refute
    from verifier.api.export import DecodeResult, decode, encode
    from verifier.api.good_sets import SetResult, excellent, good
    from verifier.api.hodges import HodgesResult, hodges
    from verifier.api.questions import halfgraph, ldim, vc
    from verifier.api.reading import convert, generate, read, read_each
    from verifier.api.report import Report, report
    from verifier.api.splitting import (
        PartitionResult,
        SplitResult,
        good_by_splitting,
        good_partition,
    )
    from verifier.api.sweep import SweepResult, sweep
    from verifier.assurance import Assurance
    from verifier.benchmarking.campaign import BenchResult, bench
    from verifier.concept_class import ConceptClass
    from verifier.errors import EngineError, InputError
    from verifier.render.drawing import draw
    from verifier.result import Interrupted, Result

# Loaded on first use, so that `verifier --help` imports next to nothing.
_HOMES = {
    "Assurance": "assurance",
    "BenchResult": "benchmarking.campaign",
    "CheckResult": "api.checking",
    "ConceptClass": "concept_class",
    "DecodeResult": "api.export",
    "EngineError": "errors",
    "ExtremalResult": "api.counterexamples",
    "HodgesResult": "api.hodges",
    "InputError": "errors",
    "Interrupted": "result",
    "PartitionResult": "api.splitting",
    "RefuteResult": "api.counterexamples",
    "Report": "api.report",
    "Result": "result",
    "SetResult": "api.good_sets",
    "SplitResult": "api.splitting",
    "SweepResult": "api.sweep",
    "bench": "benchmarking.campaign",
    "check": "api.checking",
    "convert": "api.reading",
    "decode": "api.export",
    "draw": "render.drawing",
    "encode": "api.export",
    "excellent": "api.good_sets",
    "extremal": "api.counterexamples",
    "generate": "api.reading",
    "good": "api.good_sets",
    "good_by_splitting": "api.splitting",
    "good_partition": "api.splitting",
    "halfgraph": "api.questions",
    "hodges": "api.hodges",
    "ldim": "api.questions",
    "read": "api.reading",
    "read_each": "api.reading",
    "refute": "api.counterexamples",
    "report": "api.report",
    "sweep": "api.sweep",
    "vc": "api.questions",
}

__all__ = [
    "Assurance",
    "BenchResult",
    "CheckResult",
    "ConceptClass",
    "DecodeResult",
    "EngineError",
    "ExtremalResult",
    "HodgesResult",
    "InputError",
    "Interrupted",
    "PartitionResult",
    "RefuteResult",
    "Report",
    "Result",
    "SetResult",
    "SplitResult",
    "SweepResult",
    "bench",
    "check",
    "convert",
    "decode",
    "draw",
    "encode",
    "excellent",
    "extremal",
    "generate",
    "good",
    "good_by_splitting",
    "good_partition",
    "halfgraph",
    "hodges",
    "ldim",
    "learn",
    "read",
    "read_each",
    "refute",
    "report",
    "sweep",
    "vc",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "learn":
            return importlib.import_module("verifier.learn")
        if name not in _HOMES:
            raise AttributeError(f"module 'verifier' has no attribute {name!r}")
        return getattr(importlib.import_module(f"verifier.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
