"""A token's points under rules that are data alone, whom it may pass, and what a step adds to its base."""

import math
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.engine.arguments import name_key
from hexstride.engine.provoking import use_of_threats, with_cover
from hexstride.engine.rule_set import Pricing, RuleSet
from hexstride.engine.surcharges import SWIMMING, SurchargePricing, highest, total
from hexstride.errors import listed
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Charge
from hexstride.model.maps import Map
from hexstride.model.tokens import SIZES, SWIM, Token, sizes_apart
from hexstride.movement.pricing import Dependencies, Step, StepState, ThreatUse
from hexstride.points import ZERO
from hexstride.rulesets.standard.data import Manoeuvre, StandardData
from hexstride.rulesets.standard.reactions import has_reacted
from hexstride.rulesets.standard.state import StandardState

_MOST_KINDS_OF_STEP = 1_000

_Itemised = dict[tuple[object, ...], tuple[tuple[Charge, ...], StepState]]


def why_no_action(token: Token) -> str | None:
    """Give the reason, if the token can take no further manoeuvre or gait this round."""
    taken = [*token.state_as(StandardState).manoeuvres, *filter(None, [token.usage.gait])]
    is_used = len(taken) >= (2 if token.traits.get("extra_action") else 1)
    return f"{token.name} has used this round’s action to {listed(taken)}." if is_used else None


class StandardPricing(Pricing):
    """Points are feet, unless the data prices a step. A dash or a withdrawal adds the token's speed again."""

    data: StandardData

    def step_pricing(self, encounter: Encounter, token: Token) -> "StandardStepPricing":
        return StandardStepPricing(self.rules, self.data, encounter, token)

    def cell_price(self, map: Map) -> Fraction:
        return self.data.step_price or map.cell_feet

    def tired_speed(self, token: Token, speed: Fraction) -> Fraction:
        level: int = token.traits.get("exhaustion", 0)
        if self.data.exhaustion == "by-level":
            return max(ZERO, speed - 5 * level)
        if self.data.exhaustion == "halving" and level >= 2:
            return ZERO if level >= 5 else speed / 2
        return speed

    def round_points(self, encounter: Encounter, token: Token, speed: Fraction) -> Fraction:
        if not token.state:
            return speed
        return speed * (1 + sum(taken != "disengage" for taken in token.state_as(StandardState).manoeuvres))

    def why_cannot_move(self, encounter: Encounter, token: Token) -> str | None:
        return (
            f"{token.name} has taken a five-foot step this round."
            if token.state_as(StandardState).took_five_foot_step
            else None
        )

    def why_no_gait(self, token: Token) -> str | None:
        return why_no_action(token)

    def price_of_mounting(self, encounter: Encounter, token: Token) -> Fraction:
        return Fraction(math.floor(self.speed(encounter, token) * self.data.mounting))

    def may_strike(self, encounter: Encounter, foe: Token, token: Token) -> bool:
        return not _has_taken(token, "disengage") and not has_reacted(self.rules, encounter, foe)


def _has_taken(token: Token, manoeuvre: Manoeuvre) -> bool:
    return bool(token.state) and manoeuvre in token.state_as(StandardState).manoeuvres


@cached_on_first_argument(8)
def _shared_charges(map: Map, rules: RuleSet, base: Fraction, alternating: bool, swims: bool) -> _Itemised:
    """All upright, unburdened movers that agree in these pay alike for a step that meets nobody."""
    return {}


class StandardStepPricing(SurchargePricing):
    """The data says whom a token may pass, and what that costs."""

    def __init__(self, rules: RuleSet, data: StandardData, encounter: Encounter, token: Token) -> None:
        super().__init__(rules, encounter, token)
        self.data = data
        self.passing_rules = data.passing
        self.is_tiny = token.size == "tiny" and self.passing_rules.tiny_movers
        self.burdens = [burden for burden in self.burdens if not self._is_light(burden)]
        self._among_creatures: _Itemised = {}
        self._on_open_ground = self._among_creatures
        if not (self.burdens or token.prone):
            map = encounter.board_of(token).map
            self._on_open_ground = _shared_charges(map, rules, self.base, self.alternating, SWIM in token.speeds)
        self.step_state = self.step_state._replace(first_step=_has_taken(token, "withdraw") and not token.usage.steps)
        threats = use_of_threats(rules, token)
        some_are_spared = threats is ThreatUse.ALL_PROVOKED and (data.reactions or data.manoeuvres)
        depends_on = Dependencies(ThreatUse.SOME_PROVOKED if some_are_spared else threats)
        self.depends_on = with_cover(rules, encounter, token, depends_on)

    def _is_light(self, burden: Token) -> bool:
        rules, smaller = self.data.burdens, SIZES.index(self.token.size) - SIZES.index(burden.size)
        return 0 < rules.free_sizes_smaller <= smaller or (rules.tiny_is_free and burden.size == "tiny")

    def may_meet(self, other: Token) -> bool:
        return (
            not self._obstructs(other)
            or (self.passing_rules.prone and other.prone)
            or sizes_apart(other, self.token) >= self.passing_rules.sizes_apart
            or (bool(other.conditions) and self._has_a_passable_condition(other))
            or (self.passing_rules.foes_that_cannot_act and not other.effects.acts)
            or self._is_underfoot(other)
            or self.is_tiny
        )

    def _has_a_passable_condition(self, other: Token) -> bool:
        return any(other.down if name == "down" else other.has(name) for name in self.passing_rules.conditions)

    def may_stop_on(self, other: Token) -> bool:
        both_tiny = self.passing_rules.tiny_share and self.token.size == other.size == "tiny"
        is_low = (self.passing_rules.stop_on_the_down and other.down) or (self.passing_rules.prone and other.prone)
        return self.is_tiny or both_tiny or is_low or sizes_apart(other, self.token) >= self.data.sizes_apart_to_share

    def _obstructs(self, other: Token) -> bool:
        if not self.passing_rules.by_blocks or other.blocks == ("foes",):
            return other.is_foe_of(self.token)
        blocked = set(map(name_key, other.blocks))
        is_named = "all" in blocked or name_key(self.token.name) in blocked
        return is_named or ("foes" in blocked and other.is_foe_of(self.token))

    def _is_underfoot(self, other: Token) -> bool:
        return other.size == "tiny" and self.passing_rules.tiny_foes

    def itemised(self, step: Step, step_state: StepState) -> tuple[tuple[Charge, ...], StepState]:
        """Most steps differ only in who threatens them, which changes no charge here."""
        met = [other.id for other in step.met]
        key = step.diagonal, step.squeezing, step.terrain, step.barrier or None, step_state, *met
        known = self._among_creatures if met else self._on_open_ground
        if (found := known.get(key)) is None:
            if len(known) > _MOST_KINDS_OF_STEP:
                known.clear()
            found = known[key] = super().itemised(step, step_state)
        return found

    def surcharges(self, step: Step) -> list[Charge]:
        costly = (t for t in step.met if (t.is_foe_of(self.token) or self.passing_rules.allies_cost))
        extra = self.data.surcharges.get(SWIMMING)
        is_deep = step.terrain is not None and step.terrain.deep and SWIM not in self.token.speeds
        swimming = [Charge(SWIMMING, extra)] if extra and is_deep else []
        terrain = self.terrain(step)
        if step.terrain and swimming and step.terrain.kind == "water":
            # The swim is the water's own price, so it is not paid for twice.
            swimming = highest([replace(swimming[0], hidden=step.terrain.hidden), *terrain])
            terrain = []
        ground = terrain + self.passing(t for t in costly if not self._is_underfoot(t))
        return highest(ground) + self.squeezing(step) + self.crawling() + swimming

    def charges(self, step: Step, *, double: bool) -> Iterator[Charge]:
        charges = list(super().charges(step, double=double))
        unburdened = [charge for charge in charges if charge.what not in ("hauling", "barrier")]
        for charge in charges:
            is_multiple = charge.what == "hauling" and self.data.burdens.multiplies
            yield charge.with_points(total(unburdened) * self.data.hauling) if is_multiple else charge

    def provokes(self, step: Step, step_state: StepState) -> tuple[Token, ...]:
        """The first step of a withdrawal is safe."""
        return () if step_state.first_step else super().provokes(step, step_state)
