"""The zones as the players know them."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from msgspec.structs import replace

from hexstride.knowledge.disguises import apparent_side
from hexstride.knowledge.vision import boards_known
from hexstride.model.encounter import Encounter
from hexstride.model.names import next_name
from hexstride.model.tokens import NEUTRAL, PARTY, Token
from hexstride.model.zones import Zone
from hexstride.movement.map_index import revealed_on
from hexstride.movement.zones import extent_of, is_secret
from hexstride.points import ZERO


def known_zones(encounter: Encounter, visible: Mapping[int, Token]) -> dict[str, Zone]:
    """Give the zones that are in view or are the party's own, keyed by their true names.

    They are numbered afresh, because a gap in the numbers would tell of one that is not known.
    """
    if not encounter.zones:
        return {}
    boards, found = boards_known(encounter), []
    in_plain_view = {board.id for board in encounter.boards if board.fog.kind == "off"}
    for zone in encounter.zones:
        if zone.board not in boards or is_secret(encounter, zone):
            continue
        is_ours = zone.by is not None and zone.by in visible and apparent_side(visible[zone.by]) == PARTY
        is_in_view = zone.board in in_plain_view or _is_in_view(encounter, zone)
        if is_in_view or (is_ours and (zone.on is None or zone.on in visible)):
            found.append((zone, is_ours))
    known = dict(_as_shown(tuple(found)))
    for zone, _ in found:
        if (zone.on or zone.by) and (unseen := [each for each in (zone.on, zone.by) if each and each not in visible]):
            known[zone.name] = _without(encounter, known[zone.name], zone, unseen)
    return known


@lru_cache(maxsize=8)
def _as_shown(zones: tuple[tuple[Zone, bool], ...]) -> dict[str, Zone]:
    """Each zone comes with whether it is the party's own. Most orders change none of that."""
    shown: dict[str, Zone] = {}
    names: set[str] = set()
    for zone, is_ours in zones:
        name = next_name(zone.title, names) if zone.title.casefold() in names else zone.title
        names.add(name.casefold())
        # How long a foe's zone has left is not to be seen, and the turn that ends one may be a secret.
        ends = replace(zone.ends, turn=None) if zone.ends and is_ours else None
        shown[zone.name] = replace(zone, name=name, ends=ends, concentration=zone.concentration and is_ours)
    return shown


def _is_in_view(encounter: Encounter, zone: Zone) -> bool:
    board = encounter.board_by_id(zone.board)
    if board.fog.kind == "off":
        return True
    view = revealed_on(board.map, board.fog.in_sight if board.fog.kind == "vision" else board.fog.explored)
    return extent_of(encounter, zone).is_seen_in(view)


def _without(encounter: Encounter, shown: Zone, zone: Zone, unseen: Collection[int | None]) -> Zone:
    """Take out any mention of a carrier or a holder that is not seen. What the zone does to the party stays."""
    if zone.on in unseen:
        board, area = encounter.board_by_id(zone.board), extent_of(encounter, zone).area
        if board.fog.kind != "off" and not zone.blocks_sight:
            area = revealed_on(board.map, board.fog.explored).area_in(area)
        shown = replace(shown, on=None, at=(0.0, 0.0), heading=(1.0, 0.0), area=area)
    if zone.by and zone.by in unseen:
        spares_us = zone.affects == "foes" and apparent_side(encounter.by_id[zone.by]) in (PARTY, NEUTRAL)
        shown = replace(shown, by=None, affects="all")
        if spares_us:
            shown = replace(
                shown, extra=ZERO, harm="", blocks="sight" if zone.blocks in ("sight", "both") else "nothing"
            )
    return shown


def with_known_harms(token: Token, encounter: Encounter, zones: Mapping[str, Zone]) -> Token:
    """Rewrite what has harmed a token this turn, in the names that the players know."""
    terrains = encounter.board_of(token).map.terrain
    names = {terrain.title: terrain.title for terrain in terrains if terrain.harm and not terrain.hidden}
    names |= {name: zone.name for name, zone in zones.items()}
    harmed = tuple(names[name] for name in token.usage.harmed if name in names)
    return replace(token, usage=replace(token.usage, harmed=harmed))


def without_secret_zones(encounter: Encounter, unseen: Collection[int]) -> Encounter:
    """Leave out the hidden zones, and let the rest do without the tokens that are to be left out."""
    if not any(is_secret(encounter, zone) or zone.on in unseen or zone.by in unseen for zone in encounter.zones):
        return encounter
    zones = (
        _without(encounter, zone, zone, unseen)
        for zone in encounter.zones
        if not is_secret(encounter, zone) and (zone.on not in unseen or _is_in_view(encounter, zone))
    )
    return replace(encounter, zones=tuple(zones))
