"""One token about to move: its footing, the creatures about it and the price of each step.

Reach, routes and receipts all take their prices from here, so what is shown is what is allowed.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from hexstride.geometry.grid import Cell
from hexstride.geometry.places import Place
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.movement import creatures
from hexstride.movement.footing import Position, Way, footing_of, position_of
from hexstride.movement.pricing import Gait, Price, Pricing, Step

GAITS = [Gait(odd, first) for first in (False, True) for odd in (False, True)]

_DISTRICT = 8  # creatures are looked at a district at a time, when a search first enters it

K = TypeVar("K")
V = TypeVar("V")


class _Memo(dict[K, V], Generic[K, V]):
    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


class Company(NamedTuple):
    """The ids of the creatures that a body overlaps, and of the foes that threaten it."""

    met: tuple[int, ...]
    threats: tuple[int, ...]


class Fare(NamedTuple):
    """A price in the form that the searches add up."""

    ticks: int
    gait: int
    provokes: tuple[int, ...]
    price: Price


class Leg(NamedTuple):
    """One step of a route."""

    way: Way
    fare: Fare


class Mover:
    def __init__(self, encounter: Encounter, token: Token, pricing: Pricing) -> None:
        self.encounter = encounter
        self.token = token
        self.pricing = pricing
        self.board = encounter.board_of(token)
        self.footing = footing_of(self.board, token.size, token.mode)
        self.start = position_of(self.board, token)
        self.gait = GAITS.index(pricing.gait)
        # Searches count in whole ticks. This many to a point keeps every ordinary fraction exact.
        self.ticks_a_point = 720_720_000 * pricing.base.denominator

        self.companies = [Company((), ())]
        self._company_numbers = {self.companies[0]: 0}
        self.company_at: dict[Position, int] = _Memo(self._company_number)
        # By gait and company before the step, then by going and company after it. None: no way.
        self.fares: dict[tuple[int, int], dict[tuple[int, int], Fare | None]] = _Memo(
            lambda before: _Memo(lambda after: self._fare(*before, *after))
        )

        self._districts = self._sort_into_districts()
        self._noted: set[int] = set()
        self._occupants: dict[Place, list[int]] = defaultdict(list)
        self._threats: dict[bool, dict[Place, list[int]]] = {
            True: defaultdict(list),
            False: defaultdict(list),
        }

    def ticks(self, points: Fraction) -> int:
        return round(points * self.ticks_a_point)

    def points(self, ticks: int) -> Fraction:
        return Fraction(ticks, self.ticks_a_point)

    def met_at(self, position: Position) -> tuple[Token, ...]:
        return self._tokens(self.companies[self.company_at[position]].met)

    def threats_at(self, position: Position) -> tuple[Token, ...]:
        return self._tokens(self.companies[self.company_at[position]].threats)

    def is_start(self, position: Position) -> bool:
        return position.anchor is self.start.anchor and position.drawn_in == self.start.drawn_in

    def in_the_way(self, position: Position) -> Token | None:
        """A creature that keeps the token from stopping there. It may always stay where it is."""
        if not self.company_at[position] or self.is_start(position):
            return None
        rules = self.pricing
        return next((t for t in self.met_at(position) if not (rules.may_meet(t) and rules.may_stop_on(t))), None)

    def may_stop(self, position: Position) -> bool:
        return (position.has_room or self.is_start(position)) and not self.in_the_way(position)

    def leg(self, start: Position, gait: int, end: Position) -> Leg | None:
        """The cheapest single step from one position to another, if there is one."""
        fares = self.fares[gait, self.company_at[start]]
        ways = (way for way in self.footing.ways(start) if way.to is end)
        legs = (Leg(way, fare) for way in ways if (fare := fares[way.going, self.company_at[end]]))
        return min(legs, key=lambda leg: leg.fare.ticks, default=None)

    def _fare(self, gait: int, company_before: int, going: int, company_after: int) -> Fare | None:
        before, after = self.companies[company_before], self.companies[company_after]
        met = self._tokens(after.met)
        if not all(map(self.pricing.may_meet, met)):
            return None
        step = Step(*self.footing.goings[going], met, self._tokens(before.threats), self._tokens(after.threats))
        if step.terrain and not self.pricing.may_enter(step.terrain):
            return None
        price = self.pricing.price(step._replace(terrain=None) if self.token.waived else step, GAITS[gait])
        ticks = sum(self.ticks(charge.points) for charge in price.charges)
        return Fare(ticks, GAITS.index(price.gait), tuple(foe.id for foe in price.provokes), price)

    def _tokens(self, ids: tuple[int, ...]) -> tuple[Token, ...]:
        return tuple(map(self.encounter.by_id.__getitem__, ids))

    def _company_number(self, position: Position) -> int:
        x, y = position.anchor.point
        for other in self._districts.pop((int(x // _DISTRICT), int(y // _DISTRICT)), ()):
            self._note(other)
        threats = self._threats[len(position.places) == 1]
        met = {other for place in position.places for other in self._occupants.get(place, ())}
        foes = {foe for place in position.places for foe in threats.get(place, ())}
        if not met and not foes:
            return 0
        company = Company(tuple(sorted(met)), tuple(sorted(foes)))
        number = self._company_numbers.setdefault(company, len(self.companies))
        if number == len(self.companies):
            self.companies.append(company)
        return number

    def _sort_into_districts(self) -> dict[Cell, list[Token]]:
        districts: dict[Cell, list[Token]] = defaultdict(list)
        for other in self.encounter.tokens_on(self.board):
            if self.encounter.bearer(other).id != self.token.id:
                span = creatures.span_of(self.encounter, other) + self.footing.width
                across, down = (
                    range(int((at - span) // _DISTRICT), int((at + span) // _DISTRICT) + 1) for at in other.point
                )
                for district in ((x, y) for x in across for y in down):
                    districts[district].append(other)
        return districts

    def _note(self, other: Token) -> None:
        if other.id in self._noted:
            return
        self._noted.add(other.id)
        encounter = self.encounter
        if creatures.takes_room(other) and creatures.height_gap(encounter, other, self.token) < 0:
            for place in creatures.filled_by(encounter, other):
                self._occupants[place].append(other.id)
        if creatures.could_threaten(encounter, other, self.token):
            for one_cell in {self.footing.width == 1, self.footing.width <= 2}:
                for place in creatures.threatened_area(encounter, other, one_cell=one_cell):
                    self._threats[one_cell][place].append(other.id)
