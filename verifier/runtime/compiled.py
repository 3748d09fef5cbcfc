"""The two compiled modules, which a referee's installation may lack.

To name a certificate's question we import it, and with it the searches. So a module that is
missing has a stand-in, which can be imported and fails when it is used.
"""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NoReturn, Self

from verifier.runtime.errors import NotCompiledError

MODULES = ("_kernel", "_native_checker")


class _StandIn:
    """For a module and for each of its members, which may be named but not called."""

    def __init__(self, failure: ImportError) -> None:
        self._failure = failure

    def __getattr__(self, member: str) -> Self:
        if member.startswith("_"):
            raise AttributeError(member)
        return self

    def __or__(self, _other: object) -> Self:
        """For annotations such as `Matrix | None`."""
        return self

    def __call__(self, *_arguments: object, **_keywords: object) -> NoReturn:
        raise NotCompiledError(
            f"this needs verifier's compiled code, which is not available ({self._failure}). "
            "`verifier check --with python` works without it"
        )


@cache
def compiled(name: str) -> ModuleType | _StandIn:
    try:
        return import_module(f"verifier.{name}")
    except ImportError as failure:
        return _StandIn(failure)


def is_compiled(name: str) -> bool:
    return not isinstance(compiled(name), _StandIn)


def require_compiled(name: str) -> None:
    if isinstance(module := compiled(name), _StandIn):
        module()
