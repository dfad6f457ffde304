"""Keeping a fault in painting from taking the window down."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

Arguments = ParamSpec("Arguments")


def reporting_faults(paint: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Report what an override raises, as Qt does for a slot.

    When Python has called Qt and Qt calls back, PySide paints on with the exception still set, and then crashes.
    """

    @wraps(paint)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            paint(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return guarded
