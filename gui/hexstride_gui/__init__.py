"""The Qt app and the snapshot painter."""

import builtins

import PySide6.QtCore  # noqa: F401 (it puts its hook in place)

# PySide hooks every import and reads each module's source, for its optional `__feature__` names. We use none of those.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
