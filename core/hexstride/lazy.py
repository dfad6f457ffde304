"""Imports that wait until they are used, so that the app starts with only what it needs.

    with lazy_imports():
        from hexstride.importers.pdf import PdfFile

They are ordinary import lines to mypy, import-linter and PyInstaller. Until its first use each name is a stand-in, so
it may only be called, or have an attribute read. `tests/test_structure.py` holds the source to that.
"""

import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any


class _LazyName:
    """It stands in for one imported name, and on first use puts the real thing in its place."""

    def __init__(self, importer: dict[str, Any], module: str, name: str) -> None:
        self._importer, self._module, self._name = importer, module, name

    def _load(self) -> Any:
        real = getattr(__import__(self._module, fromlist=[self._name]), self._name)
        self._importer.update({key: real for key, value in list(self._importer.items()) if value is self})
        return real

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._load()(*args, **kwargs)

    def __getattr__(self, attribute: str) -> Any:
        # Tools that look over a module, as doctest does, ask everything in it for such names.
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return getattr(self._load(), attribute)


@contextmanager
def lazy_imports() -> Iterator[None]:
    """Put off each `from ... import ...` in the block."""
    importer, usual = sys._getframe(2).f_globals, builtins.__import__

    def put_off(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        # Another thread may import something meanwhile.
        if globals is not importer:
            return usual(name, globals, locals, fromlist, level)
        return SimpleNamespace(**{each: _LazyName(importer, name, each) for each in fromlist})

    builtins.__import__ = put_off
    try:
        yield
    finally:
        builtins.__import__ = usual
