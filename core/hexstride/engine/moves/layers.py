"""Mechanisms that add to any rule set's price for a step: facing, a zone of control, and strides."""

from fractions import Fraction

from hexstride.engine import budget
from hexstride.engine.data import FacingData
from hexstride.engine.rule_set import RuleSet
from hexstride.geometry.grid import Grid
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Charge
from hexstride.model.maps import Terrain
from hexstride.model.tokens import Token
from hexstride.movement.facing import facing_of, sides_between
from hexstride.movement.pricing import Price, Step, StepPricing, StepState, ThreatUse, TurningPrices
from hexstride.points import ZERO

TURNING, SIDESTEP, BACKSTEP = "turning", "sidestep", "backstep"
LOST = "rest of a stride"
# This charge makes a step after a stop dearer than the token can pay. It is never paid or shown.
OVERRUN = "overrun"


def with_mechanisms(pricing: StepPricing, rules: RuleSet, encounter: Encounter, token: Token) -> StepPricing:
    """Strides come last, because they need the whole price of the step."""
    data = rules.data
    if not encounter.fight:
        return pricing
    if data.facing:
        pricing = FacingPricing(pricing, data.facing, encounter.board_of(token).map.grid, token)
    if data.stops_at_foes or data.price_of_control:
        pricing = ControlPricing(pricing, data.price_of_control, budget.left(rules, encounter, token) or ZERO)
    if data.actions_a_round and rules.pricing.counts_points(encounter):
        speed = budget.step_speed(rules, encounter, token)
        pricing = StridePricing(pricing, speed, token, forgets=data.provoked_once_per == "stride")
    return pricing


class PricingLayer:
    """A `StepPricing` that leaves everything to another. A subclass changes what it has to."""

    def __init__(self, pricing: StepPricing) -> None:
        self.inner = pricing
        self.base = pricing.base
        self.least_price = pricing.least_price
        self.depends_on = pricing.depends_on
        self.step_state = pricing.step_state
        self.provokes_once = pricing.provokes_once

    def may_enter(self, terrain: Terrain) -> bool:
        return self.inner.may_enter(terrain)

    def may_meet(self, other: Token) -> bool:
        return self.inner.may_meet(other)

    def may_stop_on(self, other: Token) -> bool:
        return self.inner.may_stop_on(other)

    def price(self, step: Step, step_state: StepState) -> Price:
        return self.inner.price(step, step_state)


class FacingPricing(PricingLayer):
    """A step to the front turns the token that way. For any other it keeps its facing, or else turns first."""

    def __init__(self, pricing: StepPricing, facing: FacingData, grid: Grid, token: Token) -> None:
        super().__init__(pricing)
        self._grid = grid
        self._prices = TurningPrices(facing.turn, facing.sidestep * self.base, facing.backstep * self.base)
        self.step_state = self.step_state._replace(facing=facing_of(grid, token))
        self.depends_on = self.depends_on._replace(direction=True, manners=("", TURNING), turning=self._prices)

    def price(self, step: Step, step_state: StepState) -> Price:
        price = self.inner.price(step, step_state)
        if step.direction is None or step_state.facing is None:
            return price
        sides = sides_between(self._grid, step_state.facing, step.direction)
        if sides > 1 and step.manner != TURNING:
            what, extra = (SIDESTEP, self._prices.sidestep) if sides == 2 else (BACKSTEP, self._prices.backstep)
            return _with_charge(price, Charge(what, extra))
        price = price._replace(step_state=price.step_state._replace(facing=step.direction))
        return _with_charge(price, Charge(TURNING, self._prices.turn * max(0, sides - 1), marked=True))


class ControlPricing(PricingLayer):
    """A foe's threatened area adds a toll to each step that starts in it. With no toll, it stops one who enters."""

    def __init__(self, pricing: StepPricing, toll: Fraction, left: Fraction) -> None:
        super().__init__(pricing)
        self._toll = toll
        self._overrun = Charge(OVERRUN, left + self.base)
        self.depends_on = self.depends_on._replace(threats=ThreatUse.EXAMINED)

    def price(self, step: Step, step_state: StepState) -> Price:
        price = self.inner.price(step, step_state)
        if step_state.halted:
            return _with_charge(price, self._overrun)
        if self._toll and step.threats_before:
            # The charge carries a foe's id, so that the players' log can leave out one that is hidden.
            foe = min(step.threats_before, key=lambda foe: foe.hidden)
            return _with_charge(price, Charge("zone of control", self._toll, foe.id, marked=True))
        if not self._toll and any(foe not in step.threats_before for foe in step.threats_after):
            return price._replace(step_state=price.step_state._replace(halted=True))
        return price


class StridePricing(PricingLayer):
    """A step that the rest of a stride cannot pay for begins another, and that rest is lost."""

    def __init__(self, pricing: StepPricing, speed: Fraction, token: Token, *, forgets: bool) -> None:
        """If it `forgets`, each stride may provoke the same foe again."""
        super().__init__(pricing)
        self._speed, self._forgets = speed, forgets
        self.depends_on = self.depends_on._replace(turning=None)  # A turn may change what is lost of a stride.
        if self.depends_on.threats is ThreatUse.SOME_PROVOKED:
            # A dear step begins another stride, in which a foe may be provoked again.
            self.depends_on = self.depends_on._replace(threats=ThreatUse.EXAMINED)
        rest = budget.rest_of_stride(token.usage, speed)
        self.step_state = self.step_state._replace(stride_left=rest, same_stride=bool(token.usage.provoked and rest))

    def price(self, step: Step, step_state: StepState) -> Price:
        price, rest = self.inner.price(step, step_state), step_state.stride_left
        cost = sum((charge.points for charge in price.charges), ZERO)
        if cost <= rest or not self._speed:
            return price._replace(step_state=price.step_state._replace(stride_left=max(ZERO, rest - cost)))
        if step_state.same_stride:
            price = self.inner.price(step, step_state._replace(same_stride=False))
        # A step that is dearer than a whole stride takes as many as it needs.
        after = price.step_state._replace(stride_left=-cost % self._speed)
        return _with_charge(price._replace(step_state=after, provokes_anew=self._forgets), Charge(LOST, rest))


def _with_charge(price: Price, charge: Charge) -> Price:
    return price._replace(charges=(*price.charges, charge)) if charge.points else price
