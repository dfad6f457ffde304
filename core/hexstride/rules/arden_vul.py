"""Feet, provoking and shifting, after the house rules of an Arden Vul campaign."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from hexstride.errors import Refusal
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Charge
from hexstride.model.tokens import Token, sizes_apart
from hexstride.movement.creatures import body_of
from hexstride.movement.pricing import Gait, Step
from hexstride.points import figure
from hexstride.ruleset import posture
from hexstride.ruleset.actions import plain_actions
from hexstride.ruleset.data import RuleData
from hexstride.ruleset.interface import RuleSet, Status, TokenOrder
from hexstride.ruleset.planning import exact_steps, mover_of
from hexstride.ruleset.play import Play, mover_for
from hexstride.ruleset.pricing import SurchargePricing, highest
from hexstride.ruleset.walking import arrive, trip_of
from hexstride.ruleset.words import Words, name_key


class Data(RuleData, frozen=True):
    shift_factor: Fraction
    sizes_apart_to_share: int


class ArdenVul(RuleSet):
    data: Data

    def __init__(self, values: dict[str, Any]) -> None:
        self.data = Data.read(values)
        shift_help = f"One careful step that provokes nobody, at {figure(self.data.shift_factor)} times the price."
        self.orders = (
            TokenOrder("shift", "CELL", shift_help, self._shift, players=True),
            posture.drop_prone(self.data.prices["drop-prone"]),
            posture.stand(self._price_of_standing, provokes=True),
            *plain_actions(self.data),
        )

    def pricing(self, encounter: Encounter, token: Token) -> "Pricing":
        return Pricing(self, encounter, token)

    def statuses(self, encounter: Encounter, token: Token) -> Iterator[Status]:
        if not token.carried and body_of(encounter, token).squeezed:
            yield Status("Exposed +D", "Squeezed: Exposed, and +D on attacks, effects and most other actions.")
        if shift := token.state.get("shift"):
            paid, price = figure(Fraction(shift["paid"])), Fraction(shift["price"])
            text = f"Shifting to {shift['cell']}: {paid} of {self.in_words(price)} paid. Shift there again to go on."
            yield Status(f"shift {paid}/{figure(price)}", text, towards=(shift["to"][0], shift["to"][1]))

    def displaced(self, token: Token) -> Token:
        return replace(token, state={key: value for key, value in token.state.items() if key != "shift"})

    def _price_of_standing(self, encounter: Encounter, token: Token) -> Fraction:
        return max(Fraction(math.ceil(self.speed(encounter, token) / 2)), self.data.prices["stand"])

    def _shift(self, play: Play, token: Token, words: Words) -> None:
        target = words.target()
        words.end()
        token = play.encounter.by_id[mover_of(play, token).token.id]
        if token.prone:
            raise Refusal("not-allowed", f"{token.name} cannot shift while prone.")
        mover = mover_for(self, play.encounter, token.id)
        legs = exact_steps(mover, [target])
        trip = trip_of(mover, legs)
        (stride,), to = trip.strides, list(legs[0].way.to.middle)

        price = stride.cost * self.data.shift_factor
        progress = token.state.get("shift")
        paid = min(price, Fraction(progress["paid"] if progress and progress["to"] == to else 0))
        extras = Charge("shifting", price - stride.cost), Charge("paid earlier", -paid)
        charges = (*stride.charges, *(charge for charge in extras if charge.points))
        trip = replace(trip, strides=(replace(stride, charges=charges, provokes=()),))

        left = play.left(token)
        if left and price - paid > left:
            owed = price - paid - left
            note = f"{token.name} has {self.in_words(owed)} to go: shift to {stride.at} again in a later round."
            charges = (*charges, Charge("still to pay", -owed))
            token = play.act(token, f"leans into a shift to {stride.at}", charges, on_steps=True, notes=(note,))
            progress = {"to": to, "cell": stride.at, "paid": str(paid + left), "price": str(price)}
            play.change(token, state=token.state | {"shift": progress})
        else:
            play.require_points(token, price - paid, for_steps=True, trip=trip)
            arrive(play, mover, legs, trip, ", shifting")


class Pricing(SurchargePricing):
    rules: ArdenVul

    def may_meet(self, other: Token) -> bool:
        chosen = set(map(name_key, other.blocks))
        obstructs = "all" in chosen or name_key(self.token.name) in chosen
        return other.prone or not (obstructs or ("foes" in chosen and other.is_foe_of(self.token)))

    def may_stop_on(self, other: Token) -> bool:
        return other.prone or sizes_apart(other, self.token) >= self.rules.data.sizes_apart_to_share

    def surcharges(self, step: Step) -> list[Charge]:
        return highest(self.terrain(step) + self.passing(step.met)) + self.crawling() + self.squeezing(step)

    def provokes(self, step: Step, gait: Gait) -> tuple[Token, ...]:
        return step.threats_before
