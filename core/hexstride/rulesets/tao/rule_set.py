"""Tao's parts, put together."""

from typing import Any

from hexstride.engine.declarations import DIAGONALS, TURNS
from hexstride.engine.fields import Field
from hexstride.engine.rule_set import RuleSet
from hexstride.rulesets.tao.actions import TaoActions
from hexstride.rulesets.tao.blows import KNOCK_BACK_ORDER
from hexstride.rulesets.tao.charging import Charging
from hexstride.rulesets.tao.data import TaoData
from hexstride.rulesets.tao.display import TaoDisplay
from hexstride.rulesets.tao.facing import FACE_ORDER
from hexstride.rulesets.tao.hands import HOLDING
from hexstride.rulesets.tao.orders import action_orders
from hexstride.rulesets.tao.pace import Pace
from hexstride.rulesets.tao.pricing import TaoPricing
from hexstride.rulesets.tao.readiness import HAS_READY_ORDER, LOADED, SPELL
from hexstride.rulesets.tao.turns import TaoTurns


class Tao(RuleSet):
    """The combat rules of The Tao of D&D, in which one pool of points pays for moving and acting."""

    data: TaoData
    options = (
        DIAGONALS,
        TURNS,
        Field(
            "strict",
            "Refuse a shot or a discharge that is not ready",
            "flag",
            help="Otherwise the log only warns of it",
        ),
    )
    window_options = (("strict", True),)
    written_for_hexes = True

    def __init__(self, values: dict[str, Any]) -> None:
        data = TaoData.read(values)
        data.check_strength_bands()
        super().__init__(data)
        pace, charging = Pace(self), Charging(self)
        actions = TaoActions(self, data, charging)
        self.pricing = TaoPricing(self)
        self.display = TaoDisplay(self, pace, charging, actions.long_actions)
        self.turns = TaoTurns(self, pace, actions.long_actions)
        # An action that a house rule adds takes the place of an order that comes before it.
        rulings = HAS_READY_ORDER, KNOCK_BACK_ORDER
        self.orders = (
            *rulings,
            *action_orders(actions),
            *pace.orders,
            FACE_ORDER,
            charging.order,
            actions.long_actions.order,
        )
        self.fields = (
            Field("armour", "Armour", "choice", "none", tuple(data.armour), help="Sets its points, if speed is blank"),
            Field("encumbered", "Encumbered", "flag", False, help="A point less"),
            Field("load", "Load", "number", help="Per cent of what it can carry. A heavy load cuts a charge short."),
            Field("attacks", "Attacks", "number", 1, help="A round. 1.5 is one in odd rounds and two in even ones."),
            Field("mounted", "Mounted", "flag", False, help="Keeps a charge up for far longer"),
            Field(HOLDING, "In hand", "words", (), help="With commas between, such as: sword, shield"),
            Field(LOADED, "Loaded", "flag", False, help="It has a missile ready to shoot."),
            Field(SPELL, "Spell held", "flag", False, help="It has a spell ready to discharge."),
            *(Field(key, key.capitalize(), "whole") for key in ("strength", "dexterity", "intelligence", "wisdom")),
            Field("morale", "Morale", "whole", help="It holds on 2d6 at or over this."),
        )
