"""Gaits: ways to move instead of the usual, such as a run. Any rule set's data may list some."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from hexstride.engine.arguments import Arguments
from hexstride.engine.data import GaitData, RuleData
from hexstride.engine.declarations import Band, Status
from hexstride.engine.moves.control import needs_gait, why_a_gait_is_needed
from hexstride.engine.orders import TokenOrder
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal
from hexstride.model.messages import message
from hexstride.model.tokens import Token
from hexstride.movement.creatures import threatening


def gait_orders(data: RuleData) -> Iterator[TokenOrder]:
    for name, gait in data.gaits.items():
        perform = partial(_take_gait, name=name)
        yield TokenOrder(name, "", _help(gait), perform, players=True, label=_title(name))


def gait_bands(data: RuleData) -> Iterator[Band]:
    """Give a band of the reach for each gait, slowest first."""
    for name, gait in sorted(data.gaits.items(), key=lambda item: item[1].speed):
        yield Band(_title(name), name, can_still_strike=gait.ends_threatening)


def gait_statuses(token: Token) -> list[Status]:
    gait = token.usage.gait
    return [Status(gait, f"It has chosen to {gait} this round.")] if gait else []


def _title(name: str) -> str:
    return name.replace("-", " ").capitalize()


def _help(gait: GaitData) -> str:
    parts = (
        f"{float(gait.speed):g} times its speed",
        gait.straight and "in a straight line",
        gait.clear_ground and "over no difficult ground",
        gait.ends_threatening and "to where it threatens a foe",
        gait.safe and "provoking nobody",
    )
    return f"{', '.join(part for part in parts if part)}. {gait.reminder}".strip()


def _take_gait(tx: Transaction, token: Token, args: Arguments, *, name: str) -> None:
    args.end()
    tx.require_fight()
    tx.require_able(token)
    token, gait = tx.encounter.walker(token), tx.rules.data.gaits[name]
    for hindered, why in (
        (token.usage.gait, f"after choosing to {token.usage.gait} this round"),
        ((gait.first or gait.straight or gait.engaged) and token.usage.steps, "after moving"),
        (token.usage.halted, "after entering a foe’s reach"),
        (gait.clear_ground and token.prone, "while prone"),
        (gait.needs_sight and not token.effects.sees, "while it cannot see"),
        (gait.engaged and not threatening(tx.encounter, token), "unless a foe threatens it"),
    ):
        if hindered:
            raise Refusal("not-allowed", f"{token.name} cannot {name} {why}.")
    if not gait.engaged and needs_gait(tx.rules, tx.known, tx.known.by_id[token.id]):
        raise Refusal("not-allowed", why_a_gait_is_needed(tx.rules, token))
    if refusal := tx.rules.pricing.why_no_gait(token):
        raise Refusal("not-allowed", refusal)
    notes = [message("action.reminder", text=gait.reminder)] if gait.reminder else []
    token = tx.act(token, message("gaits.chosen", gait=name), notes=notes)
    tx.change(token, usage=replace(token.usage, gait=name))
