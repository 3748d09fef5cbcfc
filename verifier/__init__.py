"""Certified dimensions of finite concept classes.

The names in `__all__` are the public API; every submodule but `learn` is private. `__init__.pyi`
lists them for editors, and a question needs no line there. Each is loaded on first use, so that
`verifier --help` imports next to nothing.
"""

import pkgutil
from importlib import import_module

import lazy_loader

from verifier.catalogue import QUESTIONS as _QUESTIONS
from verifier.runtime import compiled as _compiled
from verifier.version import VERSION

# Lets a checkout find the compiled kernel of its installed copy.
__path__ = pkgutil.extend_path(__path__, __name__)
__version__ = VERSION

_listed, _, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = sorted({*_names, *_QUESTIONS})


def __getattr__(name: str) -> object:
    if name in _QUESTIONS and name not in _names:
        return getattr(import_module(f"{__name__}.api.questions"), name)
    if name in _compiled.MODULES:
        return _compiled.compiled(name)
    return _listed(name)


def __dir__() -> list[str]:
    return list(__all__)
