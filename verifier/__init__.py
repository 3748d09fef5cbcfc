"""Certified dimensions of finite concept classes.

The names in `__all__` are the public API; every submodule but `learn` is private. `__init__.pyi`
lists them, and each is loaded on first use, so that `verifier --help` imports next to nothing.
"""

import pkgutil

import lazy_loader

from verifier.version import VERSION

# Lets a checkout find the compiled kernel of its installed copy.
__path__ = pkgutil.extend_path(__path__, __name__)
__version__ = VERSION

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
