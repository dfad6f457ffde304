"""Reading and writing files, so that every failure is a `FileError` and a failed write loses nothing."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hexstride import limits
from hexstride.errors import BadValue, FileError


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileError(f"{path} is not a file. Choose a file inside the folder.")
        if status.st_size > limits.FILE_BYTES:
            raise FileError(f"{path.name} is over the limit of 1 GB.")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise FileError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None


def as_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A map of dots and hashes looks like noise to the detector, so it is told to allow any amount.
    best = from_bytes(data, threshold=100, cp_isolation=["utf_8", "utf_16", "cp1252"], language_threshold=2).best()
    if best is None:
        raise BadValue("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(best)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file, and take its place only once everything is on the disk."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".hexstride-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror or error}. Nothing was overwritten.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
