"""The ground as one token finds it: the zones over it, the terrain that it ignores, and what would harm it."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import attrgetter

from msgspec.structs import replace

from hexstride import limits
from hexstride.caching import Memo, cached_on_first_argument
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.places import Place
from hexstride.model.encounter import Encounter
from hexstride.model.harm import Harm
from hexstride.model.maps import Board, Terrain
from hexstride.model.tokens import Token
from hexstride.model.zones import Zone
from hexstride.movement.footing import ground_under, height_aloft
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.gridless.terrain_region import terrain_under
from hexstride.movement.map_index import map_index_of, nav_grid_of, worst_of
from hexstride.movement.relief import relief_of
from hexstride.movement.space import is_gridless
from hexstride.movement.zones import Extent, extent_for, is_secret
from hexstride.points import ZERO

_NUMBER = attrgetter("number")


class ZoneTerrain(Terrain, frozen=True, eq=False):
    """A zone in the form that the rule sets price. Unlike the ground, it hinders and harms a flier too."""

    number: int = 0  # This is the zone's index in the encounter.
    zone_name: str = ""
    blocks: bool = False

    def hinders(self, mode: str) -> bool:
        return bool(self.extra)

    def harm_in(self, mode: str) -> Harm | None:
        return Harm(self.zone_name, self.harm, self.when == "enter", self.hidden) if self.harm else None


@lru_cache(maxsize=2 * limits.ZONES)
def _as_terrain(zone: Zone, number: int, hidden: bool) -> ZoneTerrain:
    return ZoneTerrain(
        "difficult",
        extra=zone.extra,
        name=zone.title,
        hidden=hidden,
        harm=zone.harm,
        when=zone.when,
        number=number,
        zone_name=zone.name,
        blocks=zone.blocks_feet,
    )


def ignores(token: Token, terrain: Terrain) -> bool:
    """Say whether the token never pays this surcharge. A zone is ignored only by its name, and a road never."""
    if not token.ignores or terrain.extra <= 0:
        return False
    names = {
        terrain.title.casefold(),
        terrain.zone_name.casefold() if isinstance(terrain, ZoneTerrain) else terrain.kind,
    }
    return any(word.casefold() in names for word in token.ignores)


def terrain_at(board: Board, body: Position) -> list[Terrain]:
    """List the map's own terrain under a body."""
    if is_gridless(board):
        return terrain_under(board.map, body.middle)
    return [terrain for place in body.places for terrain in map_index_of(board.map).terrain_at(place.cell)]


class ZonesMet:
    """Some zones as a token finds them, in the encounter's order."""

    def __init__(self, encounter: Encounter, token: Token, numbers: Iterable[int]) -> None:
        self.extents: dict[ZoneTerrain, Extent] = {
            _as_terrain(zone, number, is_secret(encounter, zone)): extent
            for number in numbers
            if (extent := extent_for(encounter, zone := encounter.zones[number], token, moving=True))
        }
        self.roads = [zone for zone in self.extents if zone.extra.numerator < 0]

    @cached_property
    def at(self) -> dict[Place, tuple[ZoneTerrain, ...]]:
        """The zones over each place of a grid."""
        found: dict[Place, tuple[ZoneTerrain, ...]] = {}
        for zone, extent in self.extents.items():
            shared = {place: (*found[place], zone) for place in extent.places.intersection(found)}
            found |= dict.fromkeys(extent.places, (zone,))
            found |= shared
        return found


@lru_cache(maxsize=8)
def _numbers_of(zones: tuple[Zone, ...]) -> tuple[list[int], list[int]]:
    """Number the zones that change steps: those that lie still and affect all, and those that go by some token."""
    numbers = [number for number, zone in enumerate(zones) if zone.changes_steps]
    lying = [number for number in numbers if zones[number].on is None and zones[number].affects == "all"]
    return lying, [number for number in numbers if number not in lying]


@cached_on_first_argument(4)
def _lying_zones(nav_grid: NavGrid, zones: tuple[Zone, ...], board: int) -> dict[tuple[object, ...], ZonesMet]:
    """They are shared by all tokens of one size and way of moving that are equally high up."""
    return {}


def _zones_met(encounter: Encounter, token: Token) -> tuple[ZonesMet, ZonesMet]:
    """Give the zones that lie still, which are kept from order to order, and then the rest."""
    lying, others = _numbers_of(encounter.zones)
    if not lying:
        return ZonesMet(encounter, token, ()), ZonesMet(encounter, token, others)
    board, bearer = encounter.board_of(token), encounter.bearer(token)
    key: tuple[object, ...] = bearer.size, bearer.mode, bearer.elevation
    if bearer.elevation or relief_of(board.map):
        key += height_aloft(board, bearer), ground_under(board, bearer)
    kept = _lying_zones(nav_grid_of(board), encounter.zones, board.id)
    if key not in kept:
        kept[key] = ZonesMet(encounter, token, lying)
    return kept[key], ZonesMet(encounter, token, others)


class Hindrances:
    """Both kinds of search ask this what lies under a step, so zones and terrain count alike in each."""

    def __init__(self, encounter: Encounter, token: Token) -> None:
        self._token = token
        self._lying, self._others = lying, others = _zones_met(encounter, token)
        self.zones = lying.extents
        if others.extents:
            both = lying.extents | others.extents
            self.zones = {zone: both[zone] for zone in sorted(both, key=_NUMBER)}
        self._without_surcharge: dict[Terrain, Terrain] = Memo(lambda terrain: replace(terrain, extra=ZERO))
        roads = map_index_of(encounter.board_of(token).map).roads
        # The cheapest road that it could use is what the searches' estimates have to allow for.
        usable = (t for t in (*roads, *sorted(lying.roads + others.roads, key=_NUMBER)) if t.hinders(token.mode))
        self.best_road = min(usable, key=lambda terrain: terrain.extra, default=None)

    @property
    def least_share(self) -> Fraction:
        """No step costs less than this share of its price on open ground."""
        return 1 + self.best_road.extra if self.best_road else Fraction(1)

    def zones_over(self, places: tuple[Place, ...]) -> tuple[ZoneTerrain, ...]:
        """On a grid, list the zones that a body is in."""
        lying, others = self._lying.at, self._others.at
        if len(places) == 1 and not (places[0] in lying and places[0] in others):
            return lying.get(places[0]) or others.get(places[0], ())
        found = {zone for at in (lying, others) for place in places for zone in at.get(place, ())}
        return tuple(sorted(found, key=_NUMBER))

    def hindering(self, terrains: Iterable[Terrain]) -> list[Terrain]:
        """Keep what has a bearing on the price. Ignored terrain is still deep, or closed to mounts."""
        kept = []
        for terrain in terrains:
            if not terrain.hinders(self._token.mode):
                continue
            if not ignores(self._token, terrain):
                kept.append(terrain)
            elif terrain.deep or not terrain.mounts:
                kept.append(self._without_surcharge[terrain])
        return kept

    def worst(self, terrains: Iterable[Terrain]) -> Terrain | None:
        kept = self.hindering(terrains)
        return kept[0] if len(kept) == 1 else worst_of(tuple(kept))

    def harms(self, terrains: Iterable[Terrain]) -> tuple[Harm, ...]:
        """List what would harm it there, but for what has had its one chance this turn."""
        token = self._token
        harms = dict.fromkeys(terrain.harm_in(token.mode) for terrain in terrains if terrain.harm)
        return tuple(harm for harm in harms if harm and not (harm.once and harm.name in token.usage.harmed))
