"""The file that the game in play is saved in: no other window may write it, and nobody's change to it is lost."""

from pathlib import Path

from hexstride_gui.window.files.locks import Lock, in_use


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class OwnFile:
    def __init__(self) -> None:
        self._path: Path | None = None
        self._lock: Lock | None = None
        self._stamp: tuple[int, int] | None = None

    def claim(self, path: Path | None) -> bool:
        """Take it as it is now, and let go of the last one. False if another window has it."""
        if self._lock:
            self._lock.release()
        self._path = self._lock = self._stamp = None
        if path:
            if not (lock := Lock(path)).take():
                return False
            self._path, self._lock, self._stamp = path.resolve(), lock, _stamp(path)
        return True

    def is_open_elsewhere(self, path: Path) -> bool:
        return path.resolve() != self._path and in_use(path)

    def has_vanished(self, path: Path) -> bool:
        return path.resolve() == self._path and _stamp(path) is None

    def was_changed_by_another(self, path: Path) -> bool:
        return path.resolve() == self._path and _stamp(path) not in (None, self._stamp)
