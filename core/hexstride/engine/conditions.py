"""Ending conditions: by an order, when their time is up, or because of another."""

from msgspec.structs import replace

from hexstride.engine import endings, turns
from hexstride.engine.effects import with_all_effects
from hexstride.engine.formations import forget_broken_formations
from hexstride.engine.holding import settle_holds
from hexstride.engine.stairs import follow_the_party
from hexstride.engine.transaction import Transaction
from hexstride.engine.traps import spring_what_was_landed_on
from hexstride.engine.zones import carry_zones_past_the_fight, settle_zones
from hexstride.model.conditions import CONCENTRATING, Condition
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token


def settle_turn_and_conditions(tx: Transaction, before: Encounter) -> None:
    """Do what follows from any order: pass on a turn that is nobody's, and end the conditions that are over."""
    forget_broken_formations(tx, before)
    spring_what_was_landed_on(tx, before)
    _keep_places(tx, before)
    turns.keep_the_turn(tx, before)
    tx.encounter = with_all_effects(tx.rules.data, tx.encounter)
    for token in [token for token in tx.encounter.tokens if token.conditions]:
        for condition in token.conditions:
            if _is_over(tx, tx.current(token), condition, before):
                turns.end_condition(tx, token, condition.name)
    settle_holds(tx, before)
    follow_the_party(tx, before)
    settle_zones(tx, before)
    tx.rules.turns.on_order_done(tx, before)


def _is_over(tx: Transaction, token: Token, condition: Condition, before: Encounter) -> bool:
    if condition.name == CONCENTRATING and not token.effects.acts:
        return True
    # The players' knowledge has no turn while a foe acts, so time is judged only when the order moved it on.
    now = tx.encounter
    moved_on = (now.fight, now.round, now.turn) != (before.fight, before.round, before.turn)
    return moved_on and condition.ends is not None and endings.is_over(tx.rules, now, condition.ends)


def _keep_places(tx: Transaction, before: Encounter) -> None:
    timed = [token for token in tx.encounter.tokens if token.conditions and any(c.ends for c in token.conditions)]
    if not (timed and before.fight):
        return
    orders = turns.turn_order(tx.rules, before), turns.turn_order(tx.rules, tx.encounter)
    for token in timed if orders[0] != orders[1] else ():
        kept = (replace(c, ends=endings.in_its_place(c.ends, *orders)) if c.ends else c for c in token.conditions)
        tx.change(token, conditions=tuple(kept))


def carry_past_the_fight(tx: Transaction) -> None:
    """Rounds will be counted from 1 again, so each timed condition keeps the rounds that it had left, or ends."""
    played = tx.encounter.round - 1
    carry_zones_past_the_fight(tx, played)
    for token in [token for token in tx.encounter.tokens if token.conditions]:
        kept = tuple(_carried(condition, played) for condition in token.conditions)
        tx.change(token, conditions=kept)
        for was, now in zip(token.conditions, kept, strict=True):
            if was.ends and not now.ends:
                turns.end_condition(tx, token, was.name)


def _carried(condition: Condition, played: int) -> Condition:
    return replace(
        condition,
        last_round=None if condition.last_round is None else condition.last_round - played,
        ends=endings.for_the_next_fight(condition.ends, played) if condition.ends else None,
    )
