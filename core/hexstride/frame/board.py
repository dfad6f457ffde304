"""What stands and moves on a map."""

from typing import Literal

from msgspec import Struct

from hexstride.frame.light import LampMark, LightFrame
from hexstride.frame.scenery import Scenery
from hexstride.frame.signs import Die, SignFrame
from hexstride.frame.stairs import StairsMark
from hexstride.frame.traps import TrapMark
from hexstride.frame.zones import ZoneFrame
from hexstride.geometry.grid import Point
from hexstride.geometry.shapes import Area, Line
from hexstride.geometry.tiled_area import AreaTile

Team = Literal["party", "foe", "neutral"]


class Face(Struct, frozen=True):
    """How a token looks, wherever it is drawn: on the map, in the turn order or in the log."""

    label: str
    team: Team
    shade: int = 0  # This tells one side of foes from another.
    hidden: bool = False
    dead: bool = False
    picture: bytes | None = None


class Badge(Struct, frozen=True):
    """A small disc on a token's rim. Its text is for the tooltip and for captions, and is never painted there."""

    text: str
    icon: str = ""  # This is a Phosphor icon's name. Without one, the disc shows the text's initial.
    tint: Literal["plain", "danger", "warning", "good"] = "plain"
    figure: str = ""  # This short number is shown beside the icon.


class Health(Struct, frozen=True):
    """What the arc under a token shows: the part of its hit points that it has left."""

    fraction: float
    bloodied: bool = False


class TokenFrame(Struct, frozen=True):
    """A token as it is drawn on the map."""

    token: int
    name: str
    face: Face
    centre: Point
    radius: float
    footprint: Area = ()  # This is the room that the token fills, where that is more than one place.
    active: bool = False
    prone: bool = False
    badges: tuple[Badge, ...] = ()
    health: Health | None = None
    towards: Point | None = None
    facing: float | None = None  # This is in degrees clockwise from east.
    front: float = 0  # Its front arc is this many degrees wide, under rules that have one.
    die: Die | None = None
    die_side: int = 1  # The die is on the token's right for 1, and on its left for -1.


class DoorMark(Struct, frozen=True):
    """A door as it is drawn."""

    name: str
    line: Line
    open: bool
    locked: bool
    secret: bool


class Drawing(Struct, frozen=True):
    """A pen line, a label, a template, a ruler, an outline or a pin, drawn over the map."""

    kind: Literal["pen", "label", "template", "ruler", "outline", "pin", "zone"]
    line: Line  # For a zone that is being laid, these are the middles of the creatures that it would catch.
    lit: Area = ()
    text: str = ""
    private: bool = False


class FogFrame(Struct, frozen=True):
    """The fog of a map. What is unexplored is covered, and what is explored but not in sight is dimmed."""

    explored: Area
    in_sight: Area


class Scale(Struct, frozen=True):
    """How much ground one cell stands for."""

    size: float  # This is the width of a cell, in `unit`.
    unit: str
    words: str


class Frame(Struct, frozen=True):
    """Everything that is drawn of one map at one moment, but for a reach and a route."""

    scenery: Scenery
    scale: Scale
    doors: tuple[DoorMark, ...]
    token_frames: tuple[TokenFrame, ...]  # The bottom one comes first.
    drawings: tuple[Drawing, ...] = ()
    fog_frame: FogFrame | None = None
    signs: tuple[SignFrame, ...] = ()
    light: LightFrame | None = None
    lamps: tuple[LampMark, ...] = ()
    zones: tuple[ZoneFrame, ...] = ()  # The bottom one comes first.
    stairs: tuple[StairsMark, ...] = ()
    traps: tuple[TrapMark, ...] = ()


class BandFrame(Struct, frozen=True):
    """A labelled part of a reach."""

    area: Area
    label: str
    label_at: Point | None = None
    straight: bool = False  # The band is reached only in one straight line.


class ReachFrame(Struct, frozen=True):
    """The areas to shade for where a token can go, and for where it would be in danger."""

    safe: Area = ()
    provoking: Area = ()
    squeezes: tuple[Point, ...] = ()
    threats: Area = ()
    prices: tuple[tuple[Point, str], ...] = ()
    inner: BandFrame | None = None  # The token can go here and still act.
    outer: tuple[BandFrame, ...] = ()  # The token could go here by dashing or the like. The nearest band is first.
    danger: tuple[AreaTile, ...] = ()
    foes_to_go: int = 0  # The danger from this many foes is still being worked out.
    ranges: tuple[BandFrame, ...] = ()  # These divide the reach itself, and each takes in those before it.


class Receipt(Struct, frozen=True):
    """The cost of a move in words, item by item, with any warnings and the reason for a refusal."""

    total: str
    left: str
    at: str
    lines: tuple[tuple[str, str], ...] = ()
    warnings: tuple[str, ...] = ()
    refusal: str = ""
    hint: str = ""
    timing: str = ""  # This says when the token arrives.


class RouteLabel(Struct, frozen=True):
    """A point of a route: the running cost there, or a milestone."""

    point: Point
    text: str
    affordable: bool
    heading: float = 0.0  # This is the route's direction there, in radians clockwise from east.


class RouteFrame(Struct, frozen=True):
    """The preview of a move: its line, its labels, a ghost of the token at its end, and its receipt."""

    ghost: TokenFrame
    receipt: Receipt
    line: Line = ()
    beyond: Line = ()  # This part cannot be paid for, or has no way at all.
    cost_labels: tuple[RouteLabel, ...] = ()
    warnings: tuple[Point, ...] = ()
    extra_costs: tuple[tuple[Point, str], ...] = ()
    waypoints: tuple[Point, ...] = ()
    lit: Area = ()  # These are the threatened areas that the route touches.
    companions: tuple[TokenFrame, ...] = ()  # These are the ghosts of those who move with the token.
    left_after: float | None = None
    milestones: tuple[RouteLabel, ...] = ()
