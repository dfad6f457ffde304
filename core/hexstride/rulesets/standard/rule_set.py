"""The parts of a rule set that is data alone, put together."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from hexstride.engine import budget, posture
from hexstride.engine.actions import plain_actions
from hexstride.engine.declarations import Band, Status
from hexstride.engine.fields import Field
from hexstride.engine.moves.shifting import shift_statuses, without_shift
from hexstride.engine.rule_set import Display, RuleSet, Turns
from hexstride.engine.transaction import Transaction
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Provocation, Question
from hexstride.model.messages import Message, message
from hexstride.model.tokens import Token, with_state_of
from hexstride.movement.creatures import body_of
from hexstride.points import ZERO
from hexstride.rulesets.standard.data import StandardData
from hexstride.rulesets.standard.orders import FIVE_FOOT_STEP_ORDER, manoeuvre_order, slow_shift_order
from hexstride.rulesets.standard.pricing import StandardPricing
from hexstride.rulesets.standard.reactions import REACT_ORDER, has_reacted, questions_on_reacting
from hexstride.rulesets.standard.state import StandardState

_NOTHING_USED = StandardState()
_BADGES = {"dash": "dashing", "disengage": "disengaged", "withdraw": "withdrawing"}
_EXTRA_ACTION = Field("extra_action", "Extra action", "flag", False, help="It may take two manoeuvres a round.")
_EXHAUSTION = Field("exhaustion", "Exhaustion", "whole", 0, most=6, help="Its level, from 0 to 6. It lowers the speed.")


class Standard(RuleSet):
    """A rule set that is all in its data file."""

    data: StandardData

    def __init__(self, values: dict[str, Any]) -> None:
        data = StandardData.read(values)
        super().__init__(data)
        self.fields += (*[_EXTRA_ACTION] * bool(data.manoeuvres), *[_EXHAUSTION] * (data.exhaustion != "none"))
        self.pricing = StandardPricing(self)
        self.display = StandardDisplay(self)
        self.turns = StandardTurns(self)
        is_movement = data.standing_is_movement and not data.actions_a_round
        self.orders = (
            *map(manoeuvre_order, data.manoeuvres_in_use),
            *([FIVE_FOOT_STEP_ORDER] if data.five_foot_step else []),
            *([slow_shift_order(data.shift_factor)] if data.slow_shift else []),
            posture.drop_prone(data.prices["drop-prone"]),
            posture.stand(self._price_of_standing, provokes=data.standing_provokes, is_movement=is_movement),
            *([REACT_ORDER] if data.reactions else []),
            *plain_actions(data),
        )

    def _price_of_standing(self, encounter: Encounter, token: Token) -> Fraction:
        if self.data.actions_a_round:
            return ZERO
        speed = self.pricing.speed(encounter, token)
        if self.data.standing_is_movement:
            speed = budget.after_conditions(self, token, speed)
        rounded = math.ceil if self.data.stand_rounds_up else math.floor
        return max(Fraction(rounded(speed * self.data.stand)), self.data.prices.get("stand", ZERO))


class StandardDisplay(Display):
    """Shows how far a dash would go, and badges for what a token has used up."""

    data: StandardData

    def bands(self, encounter: Encounter, token: Token) -> list[Band]:
        return [Band(each.capitalize(), each) for each in self.data.manoeuvres_in_use if each != "disengage"]

    def statuses(self, encounter: Encounter, token: Token) -> Iterator[Status]:
        if (squeezed := self.data.squeezed).badge and not token.carried and body_of(encounter, token).squeezed:
            yield Status(squeezed.badge, squeezed.reminder)
        yield from shift_statuses(self.rules, token)
        state = token.state_as(StandardState) if token.state else _NOTHING_USED
        yield from [Status(_BADGES[taken]) for taken in state.manoeuvres]
        if self.data.exhaustion != "none" and (level := token.traits.get("exhaustion")):
            yield Status(f"exhaustion {level}")
        if state.took_five_foot_step:
            yield Status("5-ft step", "It has taken its five-foot step, and takes no other this round.")
        if has_reacted(self.rules, encounter, token):
            yield Status("reacted", "Its reaction is used until its turn.")


class StandardTurns(Turns[Transaction]):
    """Asks the referee about each opportunity attack, and gives tokens their manoeuvres back each round."""

    data: StandardData

    def note_on_concentration(self, token: Token, damage: int) -> Message:
        if highest := self.data.highest_concentration_dc:
            return message("wounds.concentration-save", who=token, dc=min(highest, max(10, damage // 2)))
        return super().note_on_concentration(token, damage)

    def questions_on_provoking(self, token: Token, provocations: Sequence[Provocation]) -> tuple[Question, ...]:
        return questions_on_reacting(token, provocations) if self.data.reactions else ()

    def on_displaced(self, token: Token) -> Token:
        return without_shift(token) if token.state else token

    def on_round_end(self, tx: Transaction) -> None:
        def rested(token: Token) -> Token:
            kept = StandardState(reaction_returns=token.state_as(StandardState).reaction_returns)
            return replace(token, state=with_state_of(token.state, kept))

        tx.encounter = tx.encounter.with_tokens(*(rested(token) for token in tx.encounter.tokens if token.state))
