"""Using again what was shown before. A change of selection alters no frame, and an order alters few."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import asdict, replace

from hexstride.caching import cached_on_first_argument
from hexstride.model.encounter import Encounter
from hexstride.model.maps import Map

_Pictures = Mapping[str, bytes]
Shown = TypeVar("Shown")
Rest = ParamSpec("Rest")

_VERSIONS = 3  # This is room for the referee's, the players' and a ghost.


def cached_on_the_encounter(show: Callable[[Encounter, _Pictures], Shown]) -> Callable[[Encounter, _Pictures], Shown]:
    """Like `cached_on_first_argument`, for a function that also takes the game's pictures."""

    @cached_on_first_argument()
    def with_pictures(encounter: Encounter, pictures: tuple[tuple[str, bytes], ...]) -> Shown:
        return show(encounter, dict(pictures))

    return wraps(show)(lambda encounter, pictures: with_pictures(encounter, tuple(pictures.items())))


@cached_on_first_argument()
def _made_on(map: Map) -> dict[Hashable, deque[tuple[object, Any]]]:
    return {}


def reused(map: Map, what: Hashable, given: object, make: Callable[[], Shown]) -> Shown:
    """Call `make`, unless `what` was lately made on this map from an equal `given`. That holds all that it reads."""
    made = _made_on(map)
    if what not in made:
        made[what] = deque(maxlen=_VERSIONS)
    shown: Shown
    for earlier, shown in made[what]:
        if earlier == given:
            return shown
    made[what].appendleft((given, shown := make()))
    return shown


@cached_on_first_argument()
def _but_for_wounds(encounter: Encounter) -> object:
    tokens = [
        replace(token, hp=None, hp_max=None, hp_temp=0, looks_bloodied=False)
        if token.hp is not None or token.looks_bloodied
        else token
        for token in encounter.tokens
    ]
    return tokens, asdict(encounter) | {"tokens": None}


def kept_over_wounds(
    show: Callable[Concatenate[Encounter, Rest], Shown],
) -> Callable[Concatenate[Encounter, Rest], Shown]:
    """Use the last answer again if only hit points have changed. No question of place reads them."""

    @wraps(show)
    def kept(encounter: Encounter, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Shown:
        given = args, kwargs, _but_for_wounds(encounter)
        return reused(encounter.board.map, show, given, partial(show, encounter, *args, **kwargs))

    return kept
