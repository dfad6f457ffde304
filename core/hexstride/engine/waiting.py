"""A party goes one at a time, and those who wait their turn are off the map meanwhile, so as to be in nobody's way."""

from collections.abc import Collection

from msgspec.structs import replace

from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.model.zones import Blocks, Zone
from hexstride.movement.zones import is_secret
from hexstride.points import ZERO

_SIGHT_ONLY: dict[Blocks, Blocks] = {"nothing": "nothing", "feet": "nothing", "sight": "sight", "both": "sight"}


def without_those_waiting(encounter: Encounter, walker: Token, waiting: Collection[int]) -> Encounter:
    tokens = tuple(token for token in encounter.tokens if encounter.bearer(token).id not in waiting)
    return replace(encounter, tokens=tokens, zones=zones_with(encounter, walker, waiting))


def zones_with(
    encounter: Encounter, walker: Token, waiting: Collection[int], ahead: Collection[int] = ()
) -> tuple[Zone, ...]:
    """Give the zones, with the walker standing in for those who wait.

    They all really go together, so fog or darkness on any of them is also on the walker and on those `ahead`.
    """

    def is_among(token_id: int | None, bearers: Collection[int]) -> bool:
        return token_id is not None and encounter.bearer(encounter.by_id[token_id]).id in bearers

    def lent(zone: Zone) -> Zone:
        if is_among(zone.on, waiting):
            zone = replace(zone, on=walker.id, hidden=is_secret(encounter, zone))
        if zone.by and is_among(zone.by, waiting):
            affects = "all" if encounter.by_id[zone.by].is_foe_of(walker) else zone.affects
            zone = replace(zone, by=walker.id, affects=affects)
        return zone

    out = sorted({walker.id, *ahead})
    clouds = (
        replace(zone, on=each, by=None, affects="all", extra=ZERO, harm="", blocks=_SIGHT_ONLY[zone.blocks])
        for zone in encounter.zones
        if zone.blocks_sight and is_among(zone.on, {*out, *waiting}) and not is_secret(encounter, zone)
        for each in out
    )
    return *map(lent, encounter.zones), *clouds
