"""Dropping prone and standing up, which rule sets price differently."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from hexstride.engine import budget
from hexstride.engine.arguments import Arguments
from hexstride.engine.orders import TokenOrder
from hexstride.engine.provoking import provoked_by_acting
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Charge
from hexstride.model.messages import message
from hexstride.model.tokens import Token
from hexstride.points import ZERO


def drop_prone(price: Fraction) -> TokenOrder:
    def perform(tx: Transaction, token: Token, args: Arguments) -> None:
        args.end()
        if token.has("prone"):
            raise Refusal("not-allowed", f"{token.name} is prone already.")
        token = tx.act(token, message("action.drops-prone"), [Charge("dropping prone", price)], is_movement=True)
        tx.change(token, conditions=token.with_condition("prone"))

    return TokenOrder("drop-prone", "", "Lie down.", perform, True, "Drop prone", lambda _encounter, _token: price)


def stand(price: Callable[[Encounter, Token], Fraction], *, provokes: bool, is_movement: bool = False) -> TokenOrder:
    """Where standing up `is_movement`, it takes no action, but it needs some speed and is paid for as steps are."""

    def perform(tx: Transaction, token: Token, args: Arguments) -> None:
        args.end()
        tx.require_able(token, only_to_move=is_movement)
        if not token.prone:
            raise Refusal("not-allowed", f"{token.name} is not prone.")
        if is_movement and not budget.step_speed(tx.rules, tx.encounter, token):
            raise Refusal("not-allowed", f"{token.name} cannot stand up without any speed.")
        foes = provoked_by_acting(tx.rules, tx.encounter, token) if provokes else []
        charge = Charge("standing up", price(tx.encounter, token))
        token = tx.act(token, message("action.stands-up"), [charge], provokes=foes, on_steps=is_movement)
        tx.change(token, conditions=token.without_condition("prone"))

    help = "Get up from prone." + (" It provokes." if provokes else "")
    return TokenOrder("stand", "", help, perform, True, "Stand up", price)


def free_stand() -> TokenOrder:
    """Rules that put no price on standing up still need a way to do it, since a fall leaves a token prone."""
    order = stand(lambda _encounter, _token: ZERO, provokes=False)
    return replace(order, applies=lambda _encounter, token: token.prone, is_likely=lambda token: token.prone)
