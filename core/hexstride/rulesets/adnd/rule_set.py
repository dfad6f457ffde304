"""Movement in inches and segments, indoors and overland."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from hexstride.engine import budget
from hexstride.engine.actions import plain_actions
from hexstride.engine.clock import MINUTE
from hexstride.engine.declarations import DIAGONALS, TURNS, Milestone, Status
from hexstride.engine.fields import Field
from hexstride.engine.moves.shifting import shift_statuses, without_shift
from hexstride.engine.rule_set import Display, Pricing, RuleSet, Turns
from hexstride.engine.surcharges import OpenFieldPricing
from hexstride.engine.transaction import Transaction
from hexstride.frame.rule_panels import Panel
from hexstride.model.encounter import Encounter
from hexstride.model.journal import WalkedRoute
from hexstride.model.maps import Map
from hexstride.model.messages import message
from hexstride.model.tokens import PARTY, Token, as_data
from hexstride.movement.space import space_of
from hexstride.points import ZERO, figure, plain
from hexstride.rulesets.adnd import overland, timekeeping
from hexstride.rulesets.adnd.state import (
    COMBAT,
    HURRIED_MODES,
    AdndData,
    TimeState,
    data_of,
    is_overland,
    time_of,
)

_MOST_MILESTONES = 40


def _points_a_segment(rules: RuleSet, encounter: Encounter, token: Token) -> Fraction:
    """Give the points that the token has for one segment. There are no segments overland, or out of a fight."""
    if not encounter.fight or encounter.board_of(token).map.cell_miles:
        return ZERO
    return budget.step_speed(rules, encounter, token) / data_of(rules).segments


class Adnd(RuleSet):
    """The rules for dungeon maps. A second instance, which counts in miles, serves for wilderness maps."""

    data: AdndData
    needs_grid = False
    usual_cell_feet = Fraction(10, 3)
    options = (
        DIAGONALS,
        TURNS,
        Field("light", "The party has light to map by", "flag", help="Without it, the party remembers no ground"),
        Field("outdoors", "Outdoors: ranges are in yards", "flag", help="An inch of range is longer out of doors"),
        Field(
            "mass_scale",
            "Each figure stands for many",
            "flag",
            help="Out of doors, a spell’s area is then in yards too",
        ),
        Field("check_turns", "Turns between monster checks", "whole", 3, most=1_000, help="0 is no checks"),
        timekeeping.REST_CHECK_TURNS,
        Field(
            "check_chance", "Chance of a monster, in 6", "whole", 1, most=6, help="A check finds one on this or less"
        ),
        Field("checks_a_day", "Monster checks a day, overland", "whole", 1, most=6, help="For wilderness maps"),
    )

    def __init__(self, values: dict[str, Any], *, wilderness: bool = False) -> None:
        self.is_wilderness = wilderness
        self._values = values
        self._dungeon_rules = self
        data = AdndData.read(values | {"unit": "miles"} if wilderness else values)
        super().__init__(data)
        self.pricing = AdndPricing(self)
        self.display = AdndDisplay(self)
        self.clock = timekeeping.AdndClock(self)
        self.turns = AdndTurns(self)
        self.fields = (
            Field("move", "Move", "number", help="In inches. Blank: by its armour"),
            Field("armour", "Armour", "choice", "none", tuple(data.armour)),
            Field("encumbered", "Encumbered", "flag", False, help="It is slower in combat and in flight."),
            Field("travel", "Overland", "choice", None, ("", *data.travel), optional=True, help="Blank: by its inches"),
            Field("burden", "Burden", "number", help="Pounds carried. Afoot, it sets the miles a day."),
        )
        self.orders = (*timekeeping.ORDERS, *(overland.ORDERS if wilderness else ()), *plain_actions(data))
        if wilderness:
            self.turns.round_name, self.display.other_move_orders = "day", ("journey",)

    @cached_property
    def _wilderness_rules(self) -> "Adnd":
        rules = Adnd(self._values, wilderness=True)
        rules.metric, rules._dungeon_rules = self.metric, self
        return rules

    def for_map(self, map: Map) -> RuleSet:
        return self._dungeon_rules._wilderness_rules if map.cell_miles else self._dungeon_rules

    def on_adopted(self, encounter: Encounter) -> Encounter:
        return replace(
            encounter, public_state=as_data(TimeState(mode="explore", rested_at=math.floor(encounter.seconds)))
        )


class AdndPricing(Pricing):
    """Turns a token's inches into feet a round, or into miles a day."""

    data: AdndData

    @property
    def points_an_inch(self) -> Fraction:
        return Fraction(self.data.miles_an_inch if self.data.unit == "miles" else self.data.feet_an_inch)

    def step_pricing(self, encounter: Encounter, token: Token) -> OpenFieldPricing:
        if encounter.board_of(token).map.cell_miles:
            return overland.OverlandStepPricing(self.rules, encounter, token)
        return OpenFieldPricing(self.rules, encounter, token)

    def cell_price(self, map: Map) -> Fraction:
        return map.cell_miles or map.cell_feet

    def speed(self, encounter: Encounter, token: Token) -> Fraction:
        if encounter.board_of(token).map.cell_miles:
            rates = self.data.travel.get(overland.way_of_travel(self.rules, token))
            usual = rates.normal if rates else self._inches(token) * self.data.miles_an_inch
            return usual if token.speed is None else token.speed
        feet = self._inches(token) * self.data.feet_an_inch if token.speed is None else token.speed
        burdened = token.traits.get("encumbered") and time_of(encounter).mode in HURRIED_MODES
        return feet * self.data.encumbered if burdened else feet

    def segment(self, encounter: Encounter, token: Token) -> int | None:
        points = _points_a_segment(self.rules, encounter, token)
        return max(1, math.ceil(token.usage.on_steps / points)) if points else None

    def _inches(self, token: Token) -> Fraction:
        """Give the token's move in inches: the one that was typed, or else that of its armour."""
        if token.traits.get("move") is not None:
            return Fraction(token.traits["move"]).limit_denominator(10_000)
        return self.data.armour.get(token.traits.get("armour", ""), self.data.speed / self.data.feet_an_inch)


class AdndDisplay(Display):
    """Shows lengths in inches, and marks the segments or the nights along a route."""

    data: AdndData
    rules: Adnd

    def milestones(self, encounter: Encounter, token: Token, cost: Fraction) -> Iterator[Milestone]:
        spent = token.usage.on_steps
        if points := _points_a_segment(self.rules, encounter, token):
            ends = range(spent // points + 1, min(self.data.segments, (spent + cost) // points) + 1)
            yield from (Milestone(number * points - spent, f"s{number}") for number in ends)
        elif encounter.fight and (a_day := budget.step_speed(self.rules, encounter, token)):
            nights = range(spent // a_day + 1, min(_MOST_MILESTONES, math.ceil((spent + cost) / a_day)))
            yield from (Milestone(night * a_day - spent, f"night {night}") for night in nights)

    def arrival(self, encounter: Encounter, token: Token, cost: Fraction) -> str:
        points = _points_a_segment(self.rules, encounter, token)
        if not points:
            return overland.journey_time(self.rules, encounter, token, cost)
        segment = max(1, math.ceil((token.usage.on_steps + cost) / points))
        return f"arrives in segment {segment}" if segment <= self.data.segments else ""

    def speed_in_words(self, encounter: Encounter, token: Token) -> str:
        speed = self.rules.pricing.speed(encounter, token)
        if encounter.board_of(token).map.cell_miles:
            return f"{self.rules.in_words(speed)} a day"
        return f"{figure(speed / self.data.feet_an_inch)}″, {self.rules.in_words(speed)}"

    def measure(self, encounter: Encounter, feet: Fraction, *, of_an_area: bool) -> str:
        # Outdoors, ranges are in yards. Areas stay in feet, unless each figure stands for many.
        scaled_up = not of_an_area or self.rules.option(encounter, "mass_scale")
        yards = self.rules.option(encounter, "outdoors") and scaled_up
        inches = feet / (self.data.feet_an_inch_outdoors if yards else self.data.feet_an_inch)
        return f"{figure(Fraction(round(inches * 10), 10))}″"

    def statuses(self, encounter: Encounter, token: Token) -> Iterator[Status]:
        yield from shift_statuses(self.rules, token)
        if self.rules.is_wilderness and overland.is_overloaded(self.rules, token):
            yield Status("encumbered", "Its burden is more than the table allows, so it goes as the heaviest row does.")
        if token.traits.get("encumbered"):
            badge = "encumbered" if time_of(encounter).mode in HURRIED_MODES else ""
            yield Status(badge, "Encumbered: slower in combat and in flight.")

    def panels(self, encounter: Encounter, selected: Sequence[Token]) -> Iterator[Panel]:
        if self.rules.is_wilderness:
            yield overland.panel(self.rules, encounter, selected)

    def info(self, encounter: Encounter) -> dict[str, Any]:
        time, due = time_of(encounter), timekeeping.rest_is_due(self.rules, encounter)
        return {
            "travel": time.mode,
            "clock": {"minutes": plain(encounter.seconds / MINUTE), "rest_due": due, "checks": time.checks},
        }


class AdndTurns(Turns[Transaction]):
    """Announces free blows, and tells the clock of moves, rounds and fights."""

    data: AdndData
    between_fights = "Moves take time"

    def on_displaced(self, token: Token) -> Token:
        return without_shift(token)

    def on_walked(self, tx: Transaction, token: Token, route: WalkedRoute, threats_before: Sequence[Token]) -> None:
        for provocation in (provocation for step in route.steps for provocation in step.provokes):
            blow = message("adnd.free-blow", target=token, bonus=self.data.free_blow)
            tx.log("note", tx.encounter.by_id[provocation.foe], blow, announced=True)
        if tx.encounter.board_of(token).map.cell_miles:
            overland.remind_of_roads(tx, token, route)
        self._count_time_of_move(tx, token, route)

    def _count_time_of_move(self, tx: Transaction, token: Token, route: WalkedRoute) -> None:
        """Out of a fight, only the party's walking moves the clock, so that a patrol may be moved at any time."""
        encounter, board = tx.encounter, tx.encounter.board_of(token)
        speed = budget.step_speed(self.rules, encounter, token)
        if encounter.fight or not speed or all(t.side != PARTY for t in (token, *encounter.carried_by(token))):
            return
        if board.map.cell_miles:
            cells = overland.cells_of_normal_ground(self.rules, encounter, token, route)
        else:
            cells = sum(space_of(board).length_of(step) for step in route.steps)
        timekeeping.count_exploring_move(tx, token, float(cells * self.rules.pricing.cell_price(board.map) / speed))

    def on_round_end(self, tx: Transaction) -> None:
        timekeeping.record_hurry(tx)
        timekeeping.forget_acting(tx)

    def on_order_done(self, tx: Transaction, before: Encounter) -> None:
        timekeeping.record_acting(tx, before)

    def on_fight_start(self, tx: Transaction) -> None:
        if is_overland(tx.encounter):
            return
        with tx.edit_public_state(TimeState) as time:
            if time.mode not in HURRIED_MODES:
                time.mode_before_fight = time.mode
        timekeeping.set_mode(tx, COMBAT)

    def on_fight_end(self, tx: Transaction) -> None:
        timekeeping.end_fight(tx)
