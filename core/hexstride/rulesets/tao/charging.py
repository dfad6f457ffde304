"""Charges: an attack at the end of a run, and the checks that follow it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from hexstride.engine.arguments import Arguments
from hexstride.engine.declarations import Status
from hexstride.engine.orders import TokenOrder
from hexstride.engine.rule_set import RuleSetPart
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal
from hexstride.frame.rule_panels import CardLine
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Answer, Command, Question
from hexstride.model.messages import Message, message
from hexstride.model.tokens import PARTY, Token
from hexstride.movement import creatures
from hexstride.rulesets.tao.checks import passes_check, passes_morale
from hexstride.rulesets.tao.data import TaoData
from hexstride.rulesets.tao.facing import bearing, compass_point
from hexstride.rulesets.tao.state import TaoState

_MOST_VEER = 60.2  # This is in degrees, with a little over because bearings are rounded.


class Winded(NamedTuple):
    """Why a token cannot charge, worded for its card and for the log."""

    status: str
    note: Message


def _is_on_course(encounter: Encounter, token: Token) -> bool:
    """Say whether the token had a run-up last round, has not yet attacked, and has not turned off that heading."""
    runner = encounter.walker(token)
    last, start = runner.state_as(TaoState).last_round, runner.usage.turn_start
    if not last.charge_rounds or token.state_as(TaoState).attacks or not token.effects.acts:
        return False
    if last.heading is None or start is None or not runner.usage.steps:
        return True
    veer = math.remainder(bearing(start.point, runner.point) - last.heading, 360)
    return start.point != runner.point and abs(veer) <= _MOST_VEER


class Charging(RuleSetPart):
    """Decides whether an attack is a charge, and rolls the checks that both sides then make."""

    data: TaoData

    @property
    def order(self) -> TokenOrder:
        return TokenOrder(
            "charge-checks",
            "[NAME]",
            "After a charge: test both sides’ nerve.",
            self._roll_checks,
            label="Charge checks",
            applies=lambda _encounter, token: token.state_as(TaoState).charged is not None,
        )

    def is_charging(self, encounter: Encounter, token: Token) -> bool:
        """Say whether an attack now would be a charge."""
        has_moved = bool(encounter.walker(token).usage.steps)
        return has_moved and _is_on_course(encounter, token) and not self._winded(encounter, token)

    def statuses(self, encounter: Encounter, token: Token) -> Iterator[Status]:
        state = token.state_as(TaoState)
        if state.charged is not None:
            yield Status("charged")
        elif _is_on_course(encounter, token):
            winded = self._winded(encounter, token)
            yield Status(text=winded.status) if winded else Status("charging")
        if state.armour_worse_by:
            yield Status(f"exposed -{state.armour_worse_by} in armour class")

    def card_lines(self, encounter: Encounter, token: Token) -> Iterator[CardLine]:
        runner = encounter.walker(token)
        if _is_on_course(encounter, token) and not self._winded(encounter, token):
            heading = runner.state_as(TaoState).last_round.heading
            onward = "on" if heading is None else f"on {compass_point(heading)}"
            terms = "if it attacks now" if runner.usage.steps else f"if it goes {onward} and attacks"
            yield CardLine("chip", "Charging", terms, "lightning-fill")
        if worse := token.state_as(TaoState).armour_worse_by:
            yield CardLine("chip", f"AC {worse} worse", "for that blow, and any stun", "shield-slash-bold")

    def on_attack(self, tx: Transaction, token: Token, foe: Token | None) -> tuple[list[Message], Question | None]:
        """Give the notes for an attack at the end of a run. If it is a charge, record that and give a question too."""
        if not (tx.encounter.walker(token).usage.steps and _is_on_course(tx.encounter, token)):
            return [], None
        if winded := self._winded(tx.encounter, token):
            return [winded.note], None
        with tx.edit_state(token, TaoState) as state:
            state.charged = foe.id if foe else 0
        answers = Answer("Roll the checks", (Command("charge-checks", token.id),)), Answer("Leave them")
        return [message("tao.is-a-charge")], Question(message("tao.test-their-nerve"), answers)

    def _winded(self, encounter: Encounter, token: Token) -> Winded | None:
        """Say whether a token that has been running has run too long to charge."""
        runner = encounter.walker(token)
        state, limits = runner.state_as(TaoState), self.data.charge
        is_mounted = runner is not token or token.traits.get("mounted")
        if is_mounted and state.pace <= 2:
            if state.last_round.charge_cells + runner.usage.steps <= limits.mounted_cells:
                return None
            return Winded(
                f"Too winded to charge: it has run over {limits.mounted_cells} cells.",
                message("tao.winded-by-distance", who=token, cells=limits.mounted_cells),
            )
        rounds = state.last_round.charge_rounds + 1 if state.pace > 1 else 1
        load, armour = token.traits.get("load") or 0, token.traits.get("armour", "none")
        fails_third_round = rounds >= 3 and (load > limits.third_round_load or armour in limits.heavy_armour)
        fails_fourth_round = rounds >= 4 and (load > limits.fourth_round_load or armour != "none")
        if not (fails_third_round or fails_fourth_round):
            return None
        return Winded(
            f"Too winded to charge: it has run {rounds} rounds under that weight.",
            message("tao.winded-by-weight", who=token, rounds=rounds),
        )

    def _roll_checks(self, tx: Transaction, token: Token, args: Arguments) -> None:
        charged = token.state_as(TaoState).charged
        foe = args.token() if args else tx.encounter.by_id.get(charged or 0)
        args.end()
        if charged is None:
            raise Refusal("not-allowed", f"{token.name} has not charged this round.")
        foe = foe or next((t for t in tx.encounter.tokens if creatures.threatens(tx.encounter, token, t)), None)
        if foe is None:
            raise args.refusal("Name whom it charged.")
        steady = {each.id: self._keeps_nerve(tx, each) for each in (token, foe)}
        notes = []
        for each, worse in ((token, 2), (foe, 4)):
            if not steady[each.id]:
                notes.append(message("tao.loses-nerve", who=each, worse=worse))
            with tx.edit_state(each, TaoState) as state:
                state.armour_worse_by = state.armour_worse_by if steady[each.id] else worse
        winners = [each for each in (token, foe) if steady[each.id]]
        if len(winners) == 2:
            die = self.data.initiative_die
            lead = tx.roll(die, message("tao.charger-initiative"), token) + 1
            lead -= tx.roll(die, message("tao.initiative"), foe)
            if lead:
                winners = [token if lead > 0 else foe]
        if len(winners) == 1:
            notes.append(message("tao.wins-initiative", who=winners[0]))
        else:
            notes.append(message("tao.initiative-is-tied" if winners else "tao.nobody-wins-initiative"))
        notes += [message("tao.hits-at-a-bonus", who=winner) for winner in winners]
        tx.log("action", token, message("tao.meets-in-the-charge", foe=foe), notes=notes)

    def _keeps_nerve(self, tx: Transaction, token: Token) -> bool:
        """One of the party checks wisdom, and anyone else morale. A rider's mount must pass as well."""
        if token.side == PARTY:
            passed = passes_check(tx, self.data, token, "wisdom")
        else:
            passed = passes_morale(tx, self.data, token)
        mount = tx.encounter.walker(token)
        return (mount is token or passes_morale(tx, self.data, mount)) and passed
