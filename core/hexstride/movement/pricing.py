"""What the searches ask of a rule set: the price of one step."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple, Protocol

from hexstride.geometry.grid import Cell, Direction
from hexstride.geometry.places import Place
from hexstride.model.journal import Charge
from hexstride.model.maps import Terrain
from hexstride.model.tokens import Token
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.relief import Climb
from hexstride.points import ZERO


class StepState(NamedTuple):
    """All that one step can pass on to the price of the next.

    A search visits each position once for each state that it meets there, so the rules should have few of them.
    """

    odd_diagonal: bool = False
    first_step: bool = False
    rule_state: Hashable = None  # Anything else that the rules carry along a route.
    facing: Direction | None = None
    halted: bool = False  # A zone of control has ended the move.
    stride_left: Fraction = ZERO
    same_stride: bool = False  # It is still in the stride in which it provoked, on an earlier move.


class Step(NamedTuple):
    """All that a rule may price. Direction, rise and manner are filled in only if `Dependencies` asks for them."""

    diagonal: bool
    squeezing: bool
    terrain: Terrain | None  # The dearest of the terrain and the zones at its end that the mover does not ignore.
    barrier: Fraction
    met: tuple[Token, ...]  # The creatures that the mover overlaps at the end of the step.
    threats_before: tuple[Token, ...]
    threats_after: tuple[Token, ...]
    direction: Direction | None = None  # It is None when a big body only spreads out or turns over.
    rise: Fraction = ZERO  # It is in feet, and below 0 for a step down.
    zones: tuple[int, ...] = ()  # The zones that hinder or harm the mover at its end, by their index in the encounter.
    manner: str = ""
    climb: Climb | None = None  # The engine prices this from the rule data, and a rule set never sees it.
    covered_from: tuple[int, ...] = ()  # The ids of the foes threatening its start from whom the mover has cover there.


class Price(NamedTuple):
    """What a step costs, item by item, whom it provokes, and the state that it leaves the mover in."""

    charges: tuple[Charge, ...]
    provokes: tuple[Token, ...]
    step_state: StepState
    provokes_anew: bool = False  # From this step on, a foe that the route has provoked may be provoked again.


class ThreatUse(Enum):
    """What a pricing does with the foes that threaten a step. All but the last make for a quicker search."""

    IGNORED = auto()  # They change no price, and nobody is provoked.
    ALL_PROVOKED = auto()  # They change no price, and a step provokes every foe that threatens its start.
    SOME_PROVOKED = auto()  # They change no price, and who is provoked goes only by them, cover and the step state.
    EXAMINED = auto()  # The price, or who is provoked, may depend on them in any way.


class TurningPrices(NamedTuple):
    """What facing adds to a step, in points: for each side turned first, and for a step that keeps the facing."""

    turn: Fraction
    sidestep: Fraction
    backstep: Fraction


class Dependencies(NamedTuple):
    """What a pricing's prices depend on, besides the map and the creatures in the way.

    The searches price steps that are alike only once, so each dependency makes them slower.
    """

    threats: ThreatUse = ThreatUse.EXAMINED
    direction: bool = False
    height_at: Callable[[Cell], Fraction] | None = None  # Gives the height of the ground, for `Step.rise`.
    # The ways in which any step may be taken, such as sideways or turning first. The searches try each.
    manners: tuple[str, ...] = ()
    # This is given if direction and manner change a price by these amounts and no other way. A reach is then quicker.
    turning: TurningPrices | None = None
    # This bars steps by the places that the body covers before and after them.
    may_step: Callable[[Sequence[Place], Sequence[Place]], bool] | None = None
    climbs: bool = True  # The mover may take a step that is a climb.
    headroom: Fraction = ZERO  # In the air, it gets over ground that is this many feet above it.
    # These hold for a move as a whole, and narrow the reach.
    only_straight: bool = False
    least_move: Fraction = ZERO
    ends_threatening: bool = False
    # This is given if cover matters. It says whether the mover has cover from a foe in a position.
    has_cover: Callable[[Token, Position], bool] | None = None

    def covered_from(self, foes: Iterable[Token], position: Position) -> tuple[int, ...]:
        """Give `Step.covered_from` for a step that starts in a position."""
        return tuple([foe.id for foe in foes if self.has_cover(foe, position)]) if self.has_cover else ()


class StepPricing(Protocol):
    """The rules of movement as they stand for one token, now."""

    @property
    def base(self) -> Fraction:
        """The price of a plain step."""

    @property
    def least_price(self) -> Fraction:
        """No step costs less than this, except perhaps the first. The searches allow for roads themselves."""

    @property
    def depends_on(self) -> Dependencies: ...

    @property
    def step_state(self) -> StepState:
        """The state in which the token sets off."""

    @property
    def provokes_once(self) -> bool:
        """Whether a foe that a route has provoked is safe for the rest of it."""

    def may_enter(self, terrain: Terrain) -> bool: ...

    def may_meet(self, other: Token) -> bool: ...

    def may_stop_on(self, other: Token) -> bool: ...

    def price(self, step: Step, step_state: StepState) -> Price: ...
