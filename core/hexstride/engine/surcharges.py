"""The parts of a step's price that rule sets have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from fractions import Fraction
from operator import attrgetter

from hexstride.engine.provoking import provoked_by_stepping, with_cover
from hexstride.engine.rule_set import RuleSet
from hexstride.model.encounter import Encounter
from hexstride.model.journal import STEP, Charge
from hexstride.model.maps import Terrain
from hexstride.model.tokens import Token
from hexstride.movement.pricing import Dependencies, Price, Step, StepState
from hexstride.points import ZERO

CRAWLING, SQUEEZING, SWIMMING = "crawling", "squeezing", "swimming"


class SurchargePricing(ABC):
    """A step costs base × (1 + surcharges), plus any barrier. The data's `pricing` says how surcharges combine."""

    depends_on = Dependencies()

    def __init__(self, rules: RuleSet, encounter: Encounter, token: Token) -> None:
        self.rules = rules
        self.encounter = encounter
        self.token = token
        self.depends_on = with_cover(rules, encounter, token, self.depends_on)
        self.base = rules.pricing.base(encounter, token)
        self.alternating = rules.option(encounter, "diagonals") == "alternating"
        self.step_state = StepState(odd_diagonal=token.usage.odd_diagonal)
        self.mounted = any(t.carried and t.carried.how == "riding" for t in encounter.carried_by(token))
        self.burdens = [t for t in encounter.carried_by(token) if t.carried and t.carried.how == "hauled"]
        self.burdens += encounter.held_by(token)
        self.crawls_slowly = token.prone and (rules.data.slow_crawl or rules.data.pricing == "multiplying")
        self._may_strike: dict[int, bool] = {}
        if self.crawls_slowly:
            self.base = min(self.base, rules.pricing.speed(encounter, token)) or self.base

    @property
    def provokes_once(self) -> bool:
        return self.rules.data.provoked_once_per != "step"

    @property
    def least_price(self) -> Fraction:
        return self.base

    def may_enter(self, terrain: Terrain) -> bool:
        return terrain.mounts or not self.mounted

    @abstractmethod
    def may_meet(self, other: Token) -> bool: ...

    @abstractmethod
    def may_stop_on(self, other: Token) -> bool: ...

    @abstractmethod
    def surcharges(self, step: Step) -> Iterable[Charge]:
        """What the step costs beyond its base, each as a multiple of the base."""

    def provokes(self, step: Step, step_state: StepState) -> tuple[Token, ...]:
        return provoked_by_stepping(self.rules, self.encounter, self.token, step, step_state, self._may_strike)

    def price(self, step: Step, step_state: StepState) -> Price:
        charges, after = self.itemised(step, step_state)
        return Price(charges, self.provokes(step, step_state), after)

    def itemised(self, step: Step, step_state: StepState) -> tuple[tuple[Charge, ...], StepState]:
        """Give a step's charges, and the state that it leaves the mover in."""
        whole = self._crawl(step) if self.crawls_slowly else self._multiplied(step)
        counted = step.diagonal and self.alternating and whole is None
        charges = whole or self.charges(step, double=counted and step_state.odd_diagonal)
        after = step_state._replace(odd_diagonal=step_state.odd_diagonal != counted, first_step=False)
        return tuple(charge for charge in charges if charge.points), after

    def charges(self, step: Step, *, double: bool) -> Iterator[Charge]:
        yield Charge(STEP, self.base)
        if double:
            yield Charge("second diagonal", self.base)
        hauling = [Charge("hauling", self.rules.data.hauling, t.id, name=t.name) for t in self.burdens[:1]]
        unit = 2 * self.base if double and self.rules.data.pricing != "flat" else self.base
        for surcharge in (*self._combined(list(self.surcharges(step))), *hauling):
            yield surcharge.with_points(surcharge.points * unit)
        yield Charge("barrier", step.barrier)

    def _combined(self, surcharges: list[Charge]) -> list[Charge]:
        if not surcharges or self.rules.data.pricing in ("adding", "flat"):
            return surcharges
        crawling, swimming = ([each for each in surcharges if each.what == what] for what in (CRAWLING, SWIMMING))
        others = [each for each in surcharges if each.what not in (CRAWLING, SWIMMING)]
        if self.rules.data.pricing == "highest":
            return highest(others) + crawling + swimming
        return swimming or highest([each for each in others if each.what != SQUEEZING])

    def _crawl(self, step: Step) -> list[Charge]:
        rest = max(ZERO, self.rules.pricing.speed(self.encounter, self.token) - self.base)
        return [Charge(STEP, self.base), Charge(CRAWLING, rest), Charge("barrier", step.barrier)]

    def _multiplied(self, step: Step) -> list[Charge] | None:
        """Each hindrance multiplies the price so far. It is None if the rules do not multiply, or nothing hinders."""
        if self.rules.data.pricing != "multiplying":
            return None
        charges = list(self.charges(step._replace(barrier=ZERO), double=False))
        if step.squeezing:
            charges.append(Charge(SQUEEZING, total(charges) * self.rules.data.surcharges[SQUEEZING]))
        if total(charges) == self.base:
            return None
        if step.diagonal and self.alternating:
            charges.append(Charge("diagonal", total(charges) / 2))
        return [*charges, Charge("barrier", step.barrier)]

    def terrain(self, step: Step) -> list[Charge]:
        return [Charge(step.terrain.title, step.terrain.extra, hidden=step.terrain.hidden)] if step.terrain else []

    def passing(self, others: Iterable[Token]) -> list[Charge]:
        return [Charge("passing", self.rules.data.surcharges["creature"], t.id, name=t.name) for t in others]

    def crawling(self) -> list[Charge]:
        return [Charge(CRAWLING, self.rules.data.surcharges[CRAWLING])] if self.token.prone else []

    def squeezing(self, step: Step) -> list[Charge]:
        return [Charge(SQUEEZING, self.rules.data.surcharges[SQUEEZING])] if step.squeezing else []


class OpenFieldPricing(SurchargePricing):
    """Allies may be passed, and foes block unless they are down."""

    def may_meet(self, other: Token) -> bool:
        return not other.is_foe_of(self.token) or other.down

    def may_stop_on(self, other: Token) -> bool:
        return other.down

    def surcharges(self, step: Step) -> list[Charge]:
        return self.terrain(step) + self.squeezing(step)


def total(charges: Iterable[Charge]) -> Fraction:
    return sum((charge.points for charge in charges), ZERO)


def highest(surcharges: list[Charge]) -> list[Charge]:
    """Keep only the highest, for surcharges that do not add up."""
    return [max(surcharges, key=attrgetter("points"))] if surcharges else []
