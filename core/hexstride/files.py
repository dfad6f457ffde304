"""Reading and writing files, so that every failure is a `FileError` and a failed write loses nothing."""

import errno
import os
import re
import shutil
import stat
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import platformdirs

from hexstride import limits
from hexstride.errors import BadValue, FileError, brief

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the folder is read-only, or the file is in use",
    errno.ENOENT: "its folder is not there",
}
_TOO_MUCH = (
    f"it holds far more than the limits allow: {limits.CELLS_A_SIDE:,} cells a side, {limits.TOKENS:,} tokens "
    f"and {limits.WALL_SEGMENTS:,} wall segments"
)
_PAUSES_S = 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8
_DRAFT_IS_ABANDONED_S = 3600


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
    """Decode a text file that is in UTF-8, UTF-16 or Windows-1252. Raises `BadValue`."""
    # The detector is slow to import. UTF-16 with no mark at its start is valid UTF-8 too, but is full of zeros.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    # The detector is given an empty sample to score, so it takes the first encoding in which all the bytes are valid.
    # Its scores mislead on our files: a map of dots and hashes looks like noise, and "½" looks worse than "Â½".
    encodings = ["utf_8", "utf_16", "cp1252"]
    best = from_bytes(data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False).best()
    if best is None:
        raise BadValue("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(best)


def writable(name: str) -> str:
    """Replace the bytes of a file's name that are not UTF-8, so that the name can be saved as text."""
    return re.sub(r"[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", name)


def check_bulk(source: str | bytes) -> None:
    """Refuse a text that is far past the limits before parsing it, which takes many times its length in memory."""
    if len(source) > limits.BRACKETS:
        square, curly, commas = (
            source.count(mark) if isinstance(source, str) else source.count(mark.encode()) for mark in "[{,"
        )
        if square + curly > limits.BRACKETS or commas > limits.COMMAS:
            raise BadValue(_TOO_MUCH)


# TOML wants true and false in lower case. Strings and comments are matched so as to be left alone.
_FLAG = re.compile(
    r"""(\"\"\".*?\"\"\"|'''.*?'''|"(?:\\.|[^"\\\n]++)*+"?|'[^'\n]*'|\#[^\n]*)|(=[ \t]*(?:true|false)\b)""",
    re.IGNORECASE | re.DOTALL,
)
_POINT = re.compile(r"\[\s*+[-+\d]")
# The parser's memory grows with the square of the parts in a dotted key.
_LONG_KEY = re.compile(r"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){50}""", re.MULTILINE)


def standard_toml(text: str) -> str:
    """Mend what people type that TOML does not allow: other line ends, no-break spaces, and TRUE or False."""
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    return _FLAG.sub(lambda match: match[1] or match[2].lower(), text)


def parse_toml(text: str) -> dict[str, Any]:
    check_bulk(text)
    if len(text) > limits.TOML_LENGTH or next(islice(_POINT.finditer(text), limits.TOML_POINTS, None), None):
        raise BadValue(_TOO_MUCH)
    text = standard_toml(text)
    if _LONG_KEY.search(text):
        raise BadValue("it is nested too deeply")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadValue("it is nested too deeply") from None
    except ValueError as error:
        if "integer string conversion" in str(error):
            raise BadValue("it holds a number that is too long") from None
        where = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(where[1]) - 1].strip() if where else ""
        quoted = f" The line is {brief(line)}." if line else ""
        curly = ' Use straight quotes (") round text.' if "“" in line else ""
        raise BadValue(f"this is not valid TOML: {error}.{quoted}{curly}") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file, and take its place only once everything is on the disk."""
    try:
        target = Path(os.path.realpath(path))
    except ValueError:
        raise FileError(f"Cannot write {str(path)!r}: no file can have that name.") from None
    draft = target.parent / f".hexstride-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("it is read-only")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        rename_patiently(draft, target)
        flush_folder(target.parent)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {why_not_written(error)}. Nothing was overwritten.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def rename_patiently(source: Path, target: Path) -> None:
    """On Windows a virus scanner or a sync client may hold either file for a moment, so this tries again."""
    for pause in _PAUSES_S:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


def why_not_written(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def flush_folder(folder: Path) -> None:
    """A new name outlasts a power cut only once its folder is on the disk. Windows has no such call."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def sweep_drafts(folder: Path) -> None:
    """Remove what `replacing` left when it was killed."""
    with suppress(OSError):
        for draft in folder.glob(f".hexstride-{'[0-9a-f]' * 12}.tmp"):
            if time.time() - draft.stat().st_mtime > _DRAFT_IS_ABANDONED_S:
                draft.unlink()


def settings_folder() -> Path:
    return platformdirs.user_config_path("hexstride", appauthor=False)
