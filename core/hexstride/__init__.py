"""Hexstride's engine. It imports no Qt.

>>> session = hexstride.load("ambush.toml")
>>> session.do("Ann move F7").cost
"""

from typing import TYPE_CHECKING

from hexstride.version import __version__

if TYPE_CHECKING:
    from hexstride.api import Charge, FileError, Outcome, Session, Spot, TargetReport, load

__all__ = ["Charge", "FileError", "Outcome", "Session", "Spot", "TargetReport", "__version__", "load"]

if not TYPE_CHECKING:

    def __getattr__(name):
        """Every module of the package runs this file first, so the engine is loaded only for those who ask for it."""
        if name not in __all__:
            raise AttributeError(f"module 'hexstride' has no attribute {name!r}")
        from hexstride import api

        return getattr(api, name)

    def __dir__():
        return sorted({*globals(), *__all__})
