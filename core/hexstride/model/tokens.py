"""A creature on the map."""

from fractions import Fraction
from typing import Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Struct, field

from hexstride.geometry.grid import Direction, Point
from hexstride.model.conditions import DOWN, GRAPPLED, NO_EFFECTS, Condition, Effects, condition_key
from hexstride.model.lights import Light
from hexstride.points import ZERO

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]

State = TypeVar("State", bound=Struct)

SENSES = ("darkvision", "infravision", "blindsight", "truesight")
SIZES: tuple[Size, ...] = get_args(Size)

PARTY, NEUTRAL = "party", "neutral"
WALK, FLY, SWIM = "walk", "fly", "swim"


def as_data(state: Struct) -> dict[str, Any]:
    """Turn a struct into plain data. It goes through JSON, so that it is just what a save would give back."""
    return msgspec.json.decode(msgspec.json.encode(state), type=dict[str, Any])


def with_state_of(stored: dict[str, Any], state: Struct) -> dict[str, Any]:
    """Write a struct over its own keys in stored state. Keys that belong to another struct stay."""
    others = {key: value for key, value in stored.items() if key not in state.__struct_encode_fields__}
    return others | as_data(state)


def width_of(size: Size) -> int:
    """Give the width of a body in cells."""
    return max(1, SIZES.index(size) - 1)


def sizes_apart(a: "Token", b: "Token") -> int:
    return abs(SIZES.index(a.size) - SIZES.index(b.size))


class Carried(Struct, frozen=True):
    """Says that a token rides, or is hauled by, the token with the id `by`."""

    by: int
    how: Literal["riding", "hauled"]
    taken_from: Point


class TurnStart(Struct, frozen=True):
    """How a token stood before the first thing that it did this round."""

    point: Point
    drawn_in: bool
    mode: str
    elevation: Fraction
    prone: bool
    carried: Carried | None
    state: dict[str, Any]
    turned: bool = False
    hanging: bool = False
    facing: Direction | None = None
    board: int | None = None


class RoundUsage(Struct, frozen=True, omit_defaults=True):
    """What a token has used this round."""

    spent: Fraction = ZERO
    on_steps: Fraction = ZERO  # This much of `spent` went on steps.
    granted: Fraction = ZERO  # The referee added these points, or took them away if it is negative.
    steps: int = 0
    run_up: Fraction = ZERO  # It has gone so many feet since it last paid for anything else.
    odd_diagonal: bool = False
    gait: str | None = None  # This names the way to move that it has chosen instead of the usual.
    actions: int = 0  # It has begun this many, where a round is made of actions.
    on_stride: Fraction | None = None  # It has spent this much of the stride that is under way.
    halted: bool = False  # A zone of control has ended its moving.
    safe: bool = False  # It provokes nobody.
    provoked: tuple[int, ...] = ()
    harmed: tuple[str, ...] = ()  # These zones and terrains harm once a turn, and have done so in this one.
    turn_start: TurnStart | None = field(default=None, name="outset")


class Token(Struct, frozen=True, omit_defaults=True):
    """A creature on a map. Lengths are in feet, and speeds in the rule set's points."""

    id: int
    name: str
    board: int
    point: Point  # This is the point of its place, or of its anchor's place if the body is big.
    side: str = PARTY
    size: Size = "medium"
    drawn_in: bool = False  # A big creature has taken the body of the next size down, to squeeze.
    turned: bool = False  # Its body is a triangle of hexes that lies the other way up.
    facing: Direction | None = None  # It is used only under rules with facing. If it is None, the grid decides.
    speed: Fraction | None = None  # If it is None, the rule set decides.
    speeds: dict[str, Fraction] = {}
    mode: str = WALK
    ignores: tuple[str, ...] = ()  # It pays no surcharge for terrain with one of these names or kinds.
    reach: Fraction | None = None  # If it is None, the reach is one cell.
    elevation: Fraction = ZERO  # It counts from the map's level 0, and not from the ground under the token.
    hanging: bool = False  # It is part of the way up or down a climb.
    hover: bool = False  # As a flier, it stays up even when it is prone or cannot move.
    jump: Fraction = Fraction(10)  # It clears a gap this long after a run-up, and half of that without one.
    sight: Fraction | None = None
    light: Light | None = None
    darkvision: Fraction | None = None
    infravision: Fraction | None = None
    blindsight: Fraction | None = None
    truesight: Fraction | None = None
    low_light: bool = False  # Every light reaches twice as far for it.
    scouts: bool = True  # If it is in the party, the players are shown what it sees.
    hp: int | None = None
    hp_max: int | None = None
    hp_temp: int = 0
    looks_bloodied: bool = False  # This stands for a foe's hit points in what the players know.
    ac: int | None = None
    conditions: tuple[Condition, ...] = ()
    effects: Effects = NO_EFFECTS  # `engine.effects` works these out from the conditions, after every order.
    blocks: tuple[str, ...] = ("foes",)  # It obstructs "foes", "all" or "none", or the tokens named.
    hidden: bool = False
    alias: str | None = None  # The players are shown this name.
    disguise: str | None = None  # The players are shown this side.
    notes: str | None = None  # Only the referee sees these.
    stat_block: str | None = None  # Only the referee sees this. It may have many lines.
    group: str | None = None  # Tokens of one group are brought into a fight together. Only the referee sees it.
    image: str | None = None  # This is the hash of one of the game's pictures.
    initiative: Fraction | None = None
    initiative_bonus: int = 0
    rank: int = 0  # The lower rank goes first when initiatives tie.
    marching: int = 0  # This is its place in the marching order. If it is 0, its id is used.
    fighting: bool = True
    carried: Carried | None = None
    waived: bool = False  # Its next move pays no surcharge for terrain.
    usage: RoundUsage = field(default=RoundUsage(), name="tally")
    traits: dict[str, Any] = {}  # These are the values of the fields that the rule set declares.
    state: dict[str, Any] = {}  # The rule set's bookkeeping. The players never learn a foe's "private" key.

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and any(mine.key == condition_key(condition) for mine in self.conditions)

    def with_condition(self, name: str, last_round: int | None = None) -> tuple[Condition, ...]:
        return *self.without_condition(name), Condition(name, last_round)

    def without_condition(self, name: str) -> tuple[Condition, ...]:
        return tuple(mine for mine in self.conditions if mine.key != condition_key(name))

    def state_as(self, kind: type[State]) -> State:
        """Give a typed copy of what the rule set keeps on the token."""
        return msgspec.convert(self.state, kind)

    def with_state(self, state: Struct) -> "Token":
        return msgspec.structs.replace(self, state=as_data(state))

    @property
    def place_in_file(self) -> int:
        return self.marching or self.id

    @property
    def held_by(self) -> int | None:
        """The id of the token that has grabbed it."""
        return next((mine.by for mine in self.conditions if mine.name == GRAPPLED), None)

    @property
    def dead(self) -> bool:
        return self.has("dead")

    @property
    def prone(self) -> bool:
        return self.effects.prone or (bool(self.conditions) and self.has("prone"))

    @property
    def down(self) -> bool:
        return bool(self.conditions) and any(mine.name in DOWN for mine in self.conditions)

    @property
    def bloodied(self) -> bool:
        """Whether it has half of its hit points or less."""
        if self.hp is None or self.hp_max is None:
            return self.looks_bloodied
        return 2 * self.hp <= self.hp_max

    @property
    def out_of_action(self) -> str | None:
        """The condition that leaves the token unable either to act or to move, if it has one."""
        return None if self.effects.speed else self.effects.stopped_by

    def is_hurt_since(self, was: "Token") -> bool:
        """Say whether it has lost hit points, temporary ones included."""
        return self.hp is not None and was.hp is not None and self.hp + self.hp_temp < was.hp + was.hp_temp

    def is_foe_of(self, other: "Token") -> bool:
        return self.side != other.side and NEUTRAL not in (self.side, other.side)
