"""Two ways to keep answers, for where `lru_cache` is too slow."""

from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Memo(dict[Key, Answer], Generic[Key, Answer]):
    """A table that fills itself in. Once an answer is known, looking it up costs no call."""

    def __init__(self, work_out: Callable[[Key], Answer]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Answer:
        value = self[key] = self._work_out(key)
        return value


def kept_by_identity(work_out: Callable[[Key], Answer], most: int) -> Callable[[Key], Answer]:
    """For values that are slow to hash, and are mostly asked about again as the same object."""
    kept: dict[int, tuple[Key, Answer]] = {}  # holding the key keeps its id from being used again

    def answer(key: Key) -> Answer:
        found = kept.get(id(key))
        if found is None:
            if len(kept) >= most:
                kept.clear()
            found = kept[id(key)] = key, work_out(key)
        return found[1]

    return answer
