"""A rule set that the window has never heard of: frogs, who hop for a point and may leap."""

from fractions import Fraction

from hexstride.model.journal import Charge
from hexstride.ruleset.data import RuleData
from hexstride.ruleset.fields import Field
from hexstride.ruleset.interface import Ask, Band, RuleSet, Status, TokenOrder
from hexstride.ruleset.pricing import SurchargePricing

DATA = """
title = "Frogs"
unit = "hops"
speed = 2
initiative_die = 4
options = { diagonals = "equal", turns = "sides" }
prices = { open = 0, close = 0, ride = 0 }
surcharges = {}
actions = {}
"""


class Hopping(SurchargePricing):
    def may_meet(self, other):
        return True

    def may_stop_on(self, other):
        return False

    def surcharges(self, step):
        return self.terrain(step)

    def provokes(self, step, gait):
        return ()


class Frogs(RuleSet):
    fields = (Field("skin", "Skin", "choice", "green", ("green", "golden")),)

    def __init__(self, values):
        self.data = RuleData.read(values)
        self.orders = (
            TokenOrder("leap", "", "Twice as far.", self.leap, label="Leap"),
            TokenOrder(
                "croak", "NAME", "", self.croak, label="Croak at", price=lambda *_: 1, asks=(Ask("token", "a frog"),)
            ),
        )

    def pricing(self, encounter, token):
        return Hopping(self, encounter, token)

    def cell_price(self, map):
        return Fraction(1)

    def this_round(self, encounter, token, speed):
        return speed * (2 if token.state else 1)

    def bands(self, encounter, token):
        return [] if token.state else [Band("Leap", "leap")]

    def statuses(self, encounter, token):
        return [Status(token.traits.get("skin", ""))]

    def leap(self, play, token, words):
        play.change(play.act(token, "leaps"), state={"leaping": True})

    def croak(self, play, token, words):
        play.act(token, f"croaks at {words.token().name}", [Charge("croak", Fraction(1))])
