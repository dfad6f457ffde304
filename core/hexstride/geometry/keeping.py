"""A cache for answers about values that are slow to hash, and are mostly asked about again as the same object."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Answer = TypeVar("Answer")


def kept_by_identity(work_out: Callable[[Key], Answer], most: int) -> Callable[[Key], Answer]:
    kept: dict[int, tuple[Key, Answer]] = {}  # holding the key keeps its id from being used again

    def answer(key: Key) -> Answer:
        found = kept.get(id(key))
        if found is None:
            if len(kept) >= most:
                kept.clear()
            found = kept[id(key)] = key, work_out(key)
        return found[1]

    return answer
