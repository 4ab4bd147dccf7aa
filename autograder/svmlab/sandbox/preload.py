"""Import the libraries once, so that every notebook starts from a fork that has them loaded."""

import gc
import importlib
import os
from contextlib import ExitStack, suppress
from functools import partialmethod

from svmkit.run.libraries import ALWAYS, ENVIRONMENT


def preload() -> None:
    """Set the thread counts and import the libraries. Call it before anything imports numpy."""
    os.environ.update(ENVIRONMENT)
    gc.disable()  # these imports make no garbage worth the searches for it
    with ExitStack() as undo:
        _skip_scipy_manual(undo)
        for module in ALWAYS:
            importlib.import_module(module)
    gc.freeze()  # and a collection in a fork would copy every page that holds them
    gc.enable()


def _skip_scipy_manual(undo: ExitStack) -> None:
    """Give SciPy empty docstrings to rewrite, as `python -OO` does: imports take a fifth less."""
    with suppress(ImportError):  # another version may keep this elsewhere
        from scipy._lib._docscrape import FunctionDoc

        undo.callback(setattr, FunctionDoc, "__init__", FunctionDoc.__init__)
        FunctionDoc.__init__ = partialmethod(FunctionDoc.__init__, doc="")
