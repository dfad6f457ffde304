"""Caches that belong to a game's own objects, and two that are quicker than `lru_cache`."""

from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
Owner = TypeVar("Owner")
Rest = ParamSpec("Rest")

_CACHES = "_caches"


def cached_on_first_argument(
    size: int = 1,
) -> Callable[[Callable[Concatenate[Owner, Rest], Value]], Callable[Concatenate[Owner, Rest], Value]]:
    """Like `lru_cache`, but the first argument holds the results, so that they are freed with it.

    That argument is an encounter, a map, or something worked out from one. Each holds up to `size` results.
    """

    def decorate(function: Callable[Concatenate[Owner, Rest], Value]) -> Callable[Concatenate[Owner, Rest], Value]:
        new_cache = lru_cache(size)

        @wraps(function)
        def cached(owner: Owner, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Value:
            if not args and not kwargs:
                # Most take nothing more, and an `lru_cache` is slow to make for each new owner.
                try:
                    value: Value = owner.__dict__[_CACHES][cached]
                except KeyError:
                    pass
                else:
                    return value
                value = function(owner, *args, **kwargs)
                vars(owner).setdefault(_CACHES, {})[cached] = value
                return value
            try:
                cache: Callable[..., Value] = owner.__dict__[_CACHES][function]
            except KeyError:
                cache = vars(owner).setdefault(_CACHES, {})[function] = new_cache(MethodType(function, owner))
            return cache(*args, **kwargs)

        return cached

    return decorate


def clear_caches(owner: Any) -> None:
    """Drop the results that an object holds. The journal keeps old encounters and maps, but need not keep those."""
    vars(owner).pop(_CACHES, None)


class Memo(dict[Key, Value], Generic[Key, Value]):
    """A dictionary that computes its missing values. Looking up a known one costs no function call."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._compute(key)
        return value


class Numbering(dict[Key, int], Generic[Key]):
    """A dictionary that gives each new key the next number, so that a hot loop can hash numbers instead."""

    def __init__(self, first: Iterable[Key] = ()) -> None:
        self.items_in_order = list(first)
        super().__init__((key, number) for number, key in enumerate(self.items_in_order))

    def __missing__(self, key: Key) -> int:
        number = self[key] = len(self.items_in_order)
        self.items_in_order.append(key)
        return number


def cached_by_identity(compute: Callable[[Key], Value], size: int) -> Callable[[Key], Value]:
    """A cache for keys that are slow to hash, and are mostly asked about again as the same object."""
    # Holding the key keeps its id from being used again.
    cache: dict[int, tuple[Key, Value]] = {}

    def cached(key: Key) -> Value:
        found = cache.get(id(key))
        if found is None:
            if len(cache) >= size:
                cache.clear()
            found = cache[id(key)] = key, compute(key)
        return found[1]

    return cached
