"""A rule set, and the four parts that it is made of: pricing, turns, display and an optional clock."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Generic, Literal, TypeVar

from hexstride.engine.data import RuleData
from hexstride.engine.declarations import (
    COVER,
    DIAGONALS,
    FLANKING,
    TURNS,
    Band,
    ClockReading,
    Milestone,
    OrderForm,
    Phase,
    Range,
    Status,
)
from hexstride.engine.fields import Field
from hexstride.errors import BadValue
from hexstride.frame.rule_panels import CardLine, Panel
from hexstride.frame.signs import Sign
from hexstride.geometry.grid import Point
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command, Provocation, Question, WalkedRoute
from hexstride.model.maps import Map
from hexstride.model.messages import Message, message
from hexstride.model.tokens import Token
from hexstride.movement.pricing import StepPricing
from hexstride.units import amount_shown, figure_shown, unit_shown

# This always stands for `Transaction`. That class refers to the rule set, so it cannot be imported here.
AnyTransaction = TypeVar("AnyTransaction")


class RuleSet:
    """One game's rules, built from the values of its data file. It holds no state: that is in the encounter.

    A subclass reads its data, calls this constructor, and then puts in the parts that differ from the defaults.
    """

    pricing: "Pricing"
    fields: tuple[Field, ...] = ()  # Their values are kept in `Token.traits`.
    options: tuple[Field, ...] = (DIAGONALS, TURNS)
    window_options: tuple[tuple[str, bool], ...] = ()  # A game that is made in the window starts with these.
    orders: tuple[OrderForm, ...] = ()
    metric = False  # Lengths are shown in metres.
    needs_grid = True
    written_for_hexes = False  # The window offers to lay hexes over squares.
    usual_cell_feet = Fraction(5)

    def __init__(self, data: RuleData) -> None:
        self.data = data
        # Every rule set has these, and its data file need not mention them.
        for option in (FLANKING, COVER):
            data.options.setdefault(option.key, option.default)
        self.options = (*self.options, FLANKING, COVER)
        self.turns: Turns[Any] = Turns(self)
        self.display = Display(self)
        self.clock: Clock[Any] | None = None

    def for_map(self, map: Map) -> "RuleSet":
        """Give the rules as they are on this map. A wilderness map may have other units and orders."""
        return self

    def on_adopted(self, encounter: Encounter) -> Encounter:
        """Set up a game that has just been made for these rules, or changed to them."""
        return encounter

    def check_token(self, token: Token) -> None:
        """Raise `BadValue` for fields that do not go together."""

    def option(self, encounter: Encounter, key: str) -> Any:
        return encounter.options.get(key, self.data.options[key])

    def check_options(self) -> None:
        for option in self.options:
            try:
                option.read(self.data.options[option.key])
            except BadValue as error:
                raise BadValue(f"options.{option.key}: {error}") from None

    def round_length(self, encounter: Encounter) -> Fraction:
        """Give the seconds that this round takes."""
        return self.clock.round_length(encounter) if self.clock else self.data.round_seconds

    def party_is_mapping(self, encounter: Encounter) -> bool:
        """Say whether the party remembers the ground that it sees."""
        return self.clock is None or self.clock.party_is_mapping(encounter)

    @property
    def unit(self) -> str:
        """The name of the unit that points are shown in."""
        return unit_shown(self.data.unit, metric=self.metric)[0]

    @property
    def rate(self) -> Fraction:
        """How many of the unit that is shown make one point."""
        return unit_shown(self.data.unit, metric=self.metric)[1]

    @property
    def suffix(self) -> str:
        """What must follow a number of points that was typed in the unit that is shown."""
        return self.unit if self.unit != self.data.unit else ""

    def figure(self, points: Fraction) -> str:
        """Write points in the unit that is shown, but without its name."""
        return figure_shown(points, self.data.unit, metric=self.metric)

    def in_words(self, points: Fraction) -> str:
        return f"{self.figure(points)} {self.unit}"

    def feet_in_words(self, feet: Fraction) -> str:
        return amount_shown(feet, "ft", metric=self.metric)


class RuleSetPart:
    """A part knows the rule set that it belongs to. A subclass may narrow the type of `data` to its own."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.data = rules.data


class Pricing(RuleSetPart, ABC):
    """The points that a token has, and what its steps and actions cost."""

    # The order for a blow, where that is paid from the same points as steps.
    attack_order: str | None = None

    @abstractmethod
    def step_pricing(self, encounter: Encounter, token: Token) -> StepPricing:
        """Give the prices of steps for this token, as things stand now."""

    @property
    def points_an_inch(self) -> Fraction:
        """This is zero unless a token's `move` field gives its speed in inches."""
        return Fraction(0)

    def cell_price(self, map: Map) -> Fraction:
        """Give the price of a plain step at a plain pace."""
        return map.cell_feet

    def base(self, encounter: Encounter, token: Token) -> Fraction:
        """Give the price of a plain step for this token, now."""
        return self.cell_price(encounter.board_of(token).map)

    def speed(self, encounter: Encounter, token: Token) -> Fraction:
        """Give the token's points a round when it walks, before conditions."""
        return self.data.speed if token.speed is None else token.speed

    def tired_speed(self, token: Token, speed: Fraction) -> Fraction:
        """Give what exhaustion leaves of a speed. Like a condition, it limits only steps."""
        return speed

    def round_points(self, encounter: Encounter, token: Token, speed: Fraction) -> Fraction:
        """Give the points that a speed is worth to the token in this round. A dash doubles them, for example."""
        return speed

    def counts_points(self, encounter: Encounter) -> bool:
        return encounter.fight

    def straight_run(self, encounter: Encounter, token: Token) -> Fraction | None:
        """Give what the token may spend on one straight line, where that is more than it has for any route."""
        return None

    def segment(self, encounter: Encounter, token: Token) -> int | None:
        """Give the part of the round that the token's movement has come to, where rounds have parts."""
        return None

    def action_cost(self, encounter: Encounter, token: Token, price: Fraction) -> Fraction:
        """Give what this token pays for an action with that listed price."""
        return price

    def why_cannot_move(self, encounter: Encounter, token: Token) -> str | None:
        """Give the reason as a sentence, if the token may take no step now."""
        return None

    def why_no_gait(self, token: Token) -> str | None:
        """Give the reason as a sentence, if the token has used what a gait would take."""
        return None

    def price_of_mounting(self, encounter: Encounter, token: Token) -> Fraction:
        """Give what it costs to get on or off a mount. Getting on costs the listed price too."""
        return Fraction(0)

    def may_strike(self, encounter: Encounter, foe: Token, token: Token) -> bool:
        """Say whether the foe may be provoked by the token now, as far as these rules' own bookkeeping goes."""
        return True


class Turns(RuleSetPart, Generic[AnyTransaction]):
    """How a round is divided, and what the rules do as play goes on."""

    phases: tuple[Phase, ...] = ()  # If there are any, nobody has turns.
    between_fights = "Moves are free"  # The top bar says this when no fight is on.
    round_name = "round"

    def kind(self, encounter: Encounter) -> Literal["sides", "tokens", "phases"]:
        if self.phases:
            return "phases"
        return "tokens" if self.rules.option(encounter, "turns") == "tokens" else "sides"

    def phase(self, encounter: Encounter) -> Phase | None:
        return next((phase for phase in self.phases if phase.key == encounter.phase), None)

    def questions_on_provoking(self, token: Token, provocations: Sequence[Provocation]) -> tuple[Question, ...]:
        """Give what the referee is asked when the token has provoked."""
        return ()

    def questions_on_wound(self, encounter: Encounter, token: Token, loss: int) -> tuple[Question, ...]:
        """Give what the referee is asked about a wound. The token is as it was before the blow."""
        return ()

    def note_on_concentration(self, token: Token, damage: int) -> Message:
        """Give the reminder for a wound to a token that is concentrating."""
        return message("wounds.concentration", who=token)

    def on_displaced(self, token: Token) -> Token:
        """Give the token as it is after any change of its position."""
        return token

    def on_walked(self, tx: AnyTransaction, token: Token, route: WalkedRoute, threats_before: Sequence[Token]) -> None:
        """This is called after a move has been paid for and logged."""

    def on_order_done(self, tx: AnyTransaction, before: Encounter) -> None:
        """This is called after every order, with the encounter as it was. It serves for what any order may cause."""

    def on_round_end(self, tx: AnyTransaction) -> None:
        """This is called before the points refill."""

    def on_round_start(self, tx: AnyTransaction) -> None:
        """This is called after the points refill, in every round but a fight's first."""

    def on_phase_start(self, tx: AnyTransaction) -> None:
        """This is called for every phase but the one that a round opens with."""

    def on_fight_start(self, tx: AnyTransaction) -> None:
        """This is called before the first round starts."""

    def on_fight_end(self, tx: AnyTransaction) -> None:
        """This is called after the tokens' own state has been cleared."""


class Display(RuleSetPart):
    """What the window and `info` show of these rules. Nothing here changes the game."""

    # Orders that take a move's arguments. They are offered for a move that provokes or is refused.
    other_move_orders: tuple[str, ...] = ()

    def bands(self, encounter: Encounter, token: Token) -> Iterable[Band]:
        """Give the outer bands, shortest first. Any whose order would be refused now is left out for you."""
        return ()

    def ranges(self, encounter: Encounter, token: Token) -> Iterable[Range]:
        """Give the labelled parts of the reach, shortest first."""
        return ()

    def milestones(self, encounter: Encounter, token: Token, cost: Fraction) -> Iterable[Milestone]:
        """Give the ticks on a route of this cost that the token has yet to take, affordable or not."""
        return ()

    def arrival(self, encounter: Encounter, token: Token, cost: Fraction) -> str:
        """Say in a few words, for the receipt of such a route, when the token would arrive."""
        return ""

    def statuses(self, encounter: Encounter, token: Token) -> Iterable[Status]:
        return ()

    def card_lines(self, encounter: Encounter, token: Token) -> Iterable[CardLine]:
        """Give the tiles, chips and facts that these rules add to the Creature tab."""
        return ()

    def signs(self, encounter: Encounter) -> Iterable[Sign]:
        return ()

    def panels(self, encounter: Encounter, selected: Sequence[Token]) -> Iterable[Panel]:
        return ()

    def declarations(self, encounter: Encounter, token: Token, on: Token | Point) -> Iterable[tuple[str, Command]]:
        """Give what a drop there could declare, with no step taken. Any that would be refused is left out for you."""
        return ()

    def before_walking(self, encounter: Encounter, walkers: Sequence[Token]) -> Iterable[tuple[str, list[Command]]]:
        """Give the choices to ask about before these tokens are moved by hand, each with what it does first."""
        return ()

    def on_picking_up(self, encounter: Encounter, token: Token) -> Command | None:
        """Give the order that picking the token up stands for, if there is one."""
        return None

    def speed_in_words(self, encounter: Encounter, token: Token) -> str:
        return self.rules.in_words(self.rules.pricing.speed(encounter, token))

    def measure(self, encounter: Encounter, feet: Fraction, *, of_an_area: bool) -> str:
        """Write a length in the rule set's own unit, for the ruler and for templates."""
        return ""

    def info(self, encounter: Encounter) -> dict[str, Any]:
        """Give the keys that these rules add to `info`."""
        return {}

    def token_info(self, encounter: Encounter, token: Token) -> dict[str, Any]:
        """Give the keys that these rules add to a token's entry in `info`."""
        return {}


class Clock(RuleSetPart, ABC, Generic[AnyTransaction]):
    """The timekeeping of rules that have their own. With one, the clock is always on show."""

    @abstractmethod
    def reading(self, encounter: Encounter) -> ClockReading: ...

    def round_length(self, encounter: Encounter) -> Fraction:
        """Give the seconds that this round takes."""
        return self.data.round_seconds

    def party_is_mapping(self, encounter: Encounter) -> bool:
        """Say whether the party goes slowly enough, and has the light, to map what it sees."""
        return True

    def on_time_passed(self, tx: AnyTransaction, since: Fraction) -> None:
        """This is called after the clock has moved on from `since`."""
