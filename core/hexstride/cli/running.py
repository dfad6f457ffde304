"""Running the command line, and its exit status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from hexstride.errors import BadValue, FileError, did_you_mean
from hexstride.lazy import lazy_imports

with lazy_imports():
    from hexstride.cli.arguments import command_parser
    from hexstride.cli.commands import open_app

_COMMANDS = ("reach", "do", "info", "target", "roster", "snapshot", "report", "import")


def _start_the_app(file: Path | None) -> int:
    """Starting makes much that lasts and little garbage, so the collector waits until the window turns it on again."""
    gc.disable()
    # NumPy would start a thread for each core, for algebra that the app does not do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return open_app(file)
    finally:
        gc.enable()


def main(argv: Sequence[str] | None = None) -> int:
    """Return the exit status: 0 for success, 1 if an order was refused, and 2 for a bad file or bad usage."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe its old code page, which has no arrows and few of the world's letters.
            is_piped = not (stream.isatty() or os.environ.get("PYTHONIOENCODING"))
            stream.reconfigure(encoding="utf-8" if is_piped else None, errors="replace")
    try:
        if not words or (len(words) == 1 and words[0] not in _COMMANDS and not words[0].startswith("-")):
            return _start_the_app(Path(words[0]) if words else None)
        if words[0] not in _COMMANDS and not words[0].startswith("-"):
            raise BadValue(f'there is no command "{words[0]}".{did_you_mean(words[0], _COMMANDS)} See hexstride --help')
        arguments = command_parser().parse_args(words)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except (FileError, BadValue) as error:
        print(f"hexstride: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Whoever was reading has seen enough. Keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
