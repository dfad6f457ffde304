"""A map as it was drawn, and a board: that map with its doors as they stand now."""

from fractions import Fraction
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from hexstride import limits
from hexstride.errors import BadValue
from hexstride.geometry.grid import Box, Cell, Grid, GridKind, Point
from hexstride.geometry.shapes import Area, Line
from hexstride.model.harm import Harm, HarmTiming
from hexstride.model.lights import Lamp, Level, SeenLight
from hexstride.model.marks import Mark
from hexstride.model.tokens import FLY, SWIM, Size
from hexstride.points import ZERO

WallKind = Literal["wall", "window", "barrier"]
TerrainKind = Literal["difficult", "water", "pit", "narrow", "solid", "rugged", "very-rugged"]
PropEffect = Literal["difficult", "solid", "decoration"]
FogKind = Literal["off", "manual", "vision"]

FOG_KINDS: tuple[FogKind, ...] = get_args(FogKind)
WALL_KINDS: tuple[WallKind, ...] = get_args(WallKind)
TERRAIN_KINDS: tuple[TerrainKind, ...] = get_args(TerrainKind)

PROP_EFFECTS: tuple[PropEffect, ...] = get_args(PropEffect)
# Each kind of prop has a usual effect.
PROP_KINDS: dict[str, PropEffect] = {
    "table": "difficult",
    "barrel": "difficult",
    "pillar": "solid",
    "stairs": "decoration",
    "well": "solid",
}

FLOOR, SOLID, DIFFICULT = ".#~"

TERRAIN_GUIDE = {
    "normal": "Open country, scrub, desert, thin woods, low hills. For wheels: a road, or a smooth plain.",
    "rugged": "Rough ground, snow, forest, steep hills, large streams. For wheels: a road through such, or a track.",
    "very-rugged": "Broken ground, deep snow and ice, dense forest, marsh, mountains, broad rivers.",
}

_TERRAIN_TITLES = {"difficult": "difficult terrain", "rugged": "rugged ground", "very-rugged": "very rugged ground"}


class Wall(Struct, frozen=True, omit_defaults=True):
    """A line that stops feet and sight. A window stops only feet, and a barrier only costs points to cross.

    A wall or window with a `height`, in feet above its ground, can be climbed, seen over and flown over.
    """

    points: Line
    kind: WallKind = "wall"
    cost: Fraction = ZERO
    height: Fraction | None = None


class Door(Struct, frozen=True):
    """Where a door is. How it stands now is its `DoorState`."""

    name: str
    points: Line


def the_door(name: str, *, first: bool = False) -> str:
    """Write a door's name as a sentence has it: "the gate", but "door 4"."""
    words = name if name[-1].isdigit() or name.casefold().startswith("the ") else f"the {name}"
    return words[0].upper() + words[1:] if first else words


class DoorState(Struct, frozen=True, omit_defaults=True):
    """How a door stands now."""

    open: bool = False
    locked: bool = False
    secret: bool = False


class Terrain(Struct, frozen=True, omit_defaults=True, eq=False):
    """A patch of ground that changes movement, given as cells or as an area."""

    kind: TerrainKind
    cells: tuple[Cell, ...] = ()
    area: Area = ()
    extra: Fraction = Fraction(1)
    name: str = ""
    check: str = ""
    fits: Size = "small"
    hidden: bool = False
    mounts: bool = True  # Mounts may enter it.
    deep: bool = False  # It is water that has to be swum.
    harm: str = ""
    when: HarmTiming = "enter"
    depth: Fraction = Fraction(10)  # A pit's floor is this many feet below its rim.
    notes: str = ""  # Only the referee sees these, when it springs as a trap.

    @property
    def title(self) -> str:
        return self.name or _TERRAIN_TITLES.get(self.kind, self.kind)

    def hinders(self, mode: str) -> bool:
        """Say whether it has a surcharge for this way of moving."""
        return mode != FLY and (self.kind in _TERRAIN_TITLES or (self.kind == "water" and mode != SWIM))

    def harm_in(self, mode: str) -> Harm | None:
        """Give the harm that it does in this way of moving."""
        return Harm(self.title, self.harm, self.when == "enter", self.hidden) if self.harm and mode != FLY else None


def usual_extra(kind: TerrainKind) -> Fraction:
    """Give the default surcharge. Overland, a rule set's own table counts instead, and this only ranks the kinds."""
    return {"rugged": Fraction(1, 2), "very-rugged": Fraction(2)}.get(kind, Fraction(1))


class GroundPatch(Struct, frozen=True, omit_defaults=True):
    """Ground that is so many feet above the map's level 0, given as cells or as an area."""

    height: Fraction
    cells: tuple[Cell, ...] = ()
    area: Area = ()
    slope: bool = False  # It is stairs or a ramp, so no step on to it or off it is a climb.


class Prop(Struct, frozen=True, omit_defaults=True):
    """A piece of furniture. It stands at the centre of a cell, and its effect is on that cell."""

    kind: str
    point: Point
    effect: PropEffect
    height: Fraction = ZERO  # If it has one, it raises its cell by so many feet, in place of its effect.


class Backdrop(Struct, frozen=True):
    """The picture under a map. `picture` is its hash, or None if the picture is missing."""

    picture: str | None
    box: Box
    cell_px: float


class Map(Struct, frozen=True, omit_defaults=True, eq=False, weakref=True, dict=True):
    """A map as it was drawn. It is compared by identity, so that looking up a huge one in a cache is cheap."""

    grid_kind: GridKind
    columns: int
    rows: int
    cell_feet: Fraction = Fraction(5)
    sketch: tuple[str, ...] = ()  # Each row of cells is a string of FLOOR, SOLID and DIFFICULT.
    rock: Area = ()  # This solid ground ignores the grid.
    edge: Box | None = None  # The map is cut off here, if that is not where its cells end.
    within: Area | None = None  # On the players' map under fog, no step goes outside this area.
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    backdrop: Backdrop | None = None
    props: tuple[Prop, ...] = ()
    cell_miles: Fraction | None = None  # Only a wilderness map has this.
    ground: tuple[GroundPatch, ...] = ()  # Where patches overlap, the later one counts.

    @cached_property
    def bare(self) -> "Map":
        """The map without its props, which are drawn as themselves and not as rock or rubble."""
        return replace(self, props=()) if self.props else self

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.grid_kind, self.columns, self.rows)

    @property
    def box(self) -> Box:
        return self.edge or self.grid.box

    def check_segments(self) -> None:
        lines = [*(wall.points for wall in self.walls), *(door.points for door in self.doors)]
        check_segment_count(sum(len(line) - 1 for line in lines) + sum(len(r) for shape in self.rock for r in shape))


def check_map_size(columns: float, rows: float) -> None:
    if not (0 < columns <= limits.CELLS_A_SIDE and 0 < rows <= limits.CELLS_A_SIDE):
        raise BadValue(f"the size is {columns} × {rows} cells; each side must be 1 to {limits.CELLS_A_SIDE:,}")


def check_segment_count(segments: int) -> None:
    if segments > limits.WALL_SEGMENTS:
        raise BadValue(f"there are {segments:,} wall segments; the limit is {limits.WALL_SEGMENTS:,}")


class Fog(Struct, frozen=True, omit_defaults=True):
    """What the players have seen of a board."""

    kind: FogKind = "off"
    explored: Area = ()
    # Under vision fog, these are what the party sees now, and the doors that were open when it last saw them.
    in_sight: Area = ()
    seen_open: tuple[int, ...] = ()
    # While the party is not mapping, this is what it had explored before. The rest is forgotten once out of sight.
    mapped: Area | None = None
    viewer: int | None = None  # If only one token's own view is in sight, this is its id.

    @property
    def remembered(self) -> Area:
        return self.explored if self.mapped is None else self.mapped


FIRST_MAP = "First map"


class Board(Struct, frozen=True):
    """One of a game's maps together with what play changes on it: its doors, fog, marks and lights."""

    id: int
    map: Map
    doors: tuple[DoorState, ...] = ()  # There is one for each of the map's doors.
    fog: Fog = Fog()
    marks: tuple[Mark, ...] = ()
    name: str = ""
    ambient: Level = "bright"
    lamps: tuple[Lamp, ...] = ()
    seen_light: SeenLight | None = None  # Only the players' board has this, in place of the lights themselves.

    @property
    def title(self) -> str:
        return self.name or FIRST_MAP

    @property
    def shut(self) -> frozenset[int]:
        """The numbers of the doors that are closed."""
        return frozenset(number for number, door in enumerate(self.doors) if not door.open)
