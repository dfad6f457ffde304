"""Whose turn it is, whose is next, and what a new round brings."""

from msgspec.structs import replace

from hexstride.engine.clock import pass_time
from hexstride.engine.declarations import Phase
from hexstride.engine.effects import without_condition
from hexstride.engine.rule_set import RuleSet
from hexstride.engine.transaction import Transaction
from hexstride.model.encounter import Encounter, Side, Turn
from hexstride.model.messages import message
from hexstride.model.tokens import RoundUsage, Token


def by_initiative(tokens: list[Token]) -> list[Token]:
    return sorted(tokens, key=lambda token: (token.initiative is None, -(token.initiative or 0), token.rank))


def turn_of(rules: RuleSet, encounter: Encounter, token: Token) -> Turn:
    return token.id if rules.turns.kind(encounter) == "tokens" else token.side


def turn_order(rules: RuleSet, encounter: Encounter) -> list[Turn]:
    """Give the turns of all who are in the fight. The dead are included, so that they keep their place."""
    fighters = [token for token in encounter.tokens if token.fighting and not rules.turns.phases]
    if rules.turns.kind(encounter) == "tokens":
        return [token.id for token in by_initiative(fighters)]
    present = {token.side for token in fighters}
    return [side.name for side in encounter.sides if side.name in present]


def _of_the_living(rules: RuleSet, encounter: Encounter, turns: list[Turn]) -> list[Turn]:
    living = {turn_of(rules, encounter, token) for token in encounter.tokens if token.fighting and not token.dead}
    return [turn for turn in turns if turn in living]


def first_turn(rules: RuleSet, encounter: Encounter) -> Turn | None:
    return next(iter(_of_the_living(rules, encounter, turn_order(rules, encounter))), None)


def is_order_open(rules: RuleSet, encounter: Encounter) -> bool:
    """Say whether a new order of turns would take effect at once.

    That is so before anyone has acted in the fight. Sides often roll for each round, so for them it is the round.
    """
    is_a_start = encounter.round == 1 or (rules.turns.kind(encounter) == "sides" and not encounter.taken)
    at_first_turn = encounter.fight and is_a_start and encounter.turn == first_turn(rules, encounter)
    return at_first_turn and not any(token.usage.turn_start for token in encounter.tokens)


def turns_to_come(rules: RuleSet, encounter: Encounter) -> list[Turn]:
    """Give the rest of this round's turns. Whoever was moved above the current turn before acting comes last."""
    order = turn_order(rules, encounter)
    if encounter.turn not in order:
        return []
    now, taken = order.index(encounter.turn), set(encounter.taken)
    return _of_the_living(rules, encounter, [turn for turn in order[now + 1 :] + order[:now] if turn not in taken])


def round_of_next_turn(rules: RuleSet, encounter: Encounter, token: Token) -> int:
    return encounter.round + (turn_of(rules, encounter, token) not in turns_to_come(rules, encounter))


def has_the_turn(rules: RuleSet, encounter: Encounter, token: Token) -> bool:
    return encounter.fight and token.fighting and encounter.turn == turn_of(rules, encounter, token)


def may_act(rules: RuleSet, encounter: Encounter, token: Token) -> bool:
    """Say whether the token is free to move now, because it has the turn or there are no turns."""
    return not encounter.fight or bool(rules.turns.phases) or has_the_turn(rules, encounter, token)


def turn_name(encounter: Encounter, turn: Turn | None) -> str | None:
    return encounter.by_id[turn].name if isinstance(turn, int) else turn


def give_turn(tx: Transaction, turn: Turn | None) -> None:
    tx.set(turn=turn)
    if turn is not None:
        who = tx.encounter.by_id[turn] if isinstance(turn, int) else turn
        tx.log("turn", None, message("turns.turn", who=who))


def end_turn(tx: Transaction) -> None:
    phases, now = tx.rules.turns.phases, tx.rules.turns.phase(tx.encounter)
    if now and now is not phases[-1]:
        begin_phase(tx, phases[phases.index(now) + 1])
    else:
        _pass_to(tx, turns_to_come(tx.rules, tx.encounter))


def begin_phase(tx: Transaction, phase: Phase) -> None:
    tx.set(phase=phase.key)
    tx.log("turn", None, message("turns.phase", phase=phase.label))
    tx.rules.turns.on_phase_start(tx)


def at_the_start(rules: RuleSet, encounter: Encounter) -> Encounter:
    """Give the encounter with the first turn, or the first phase, of a round."""
    return replace(
        encounter, turn=first_turn(rules, encounter), phase=rules.turns.phases[0].key if rules.turns.phases else None
    )


def _pass_to(tx: Transaction, coming: list[Turn]) -> None:
    if coming:
        tx.set(taken=(*tx.encounter.taken, *filter(None, [tx.encounter.turn])))
        give_turn(tx, coming[0])
    else:
        end_round(tx)


def end_round(tx: Transaction) -> None:
    ending = tx.encounter.round
    tx.rules.turns.on_round_end(tx)
    pass_time(tx, tx.rules.round_length(tx.encounter))
    start_round(tx, ending + 1)
    for token in tx.encounter.tokens:
        for condition in token.conditions:
            if condition.last_round is not None and condition.last_round <= ending:
                end_condition(tx, token, condition.name)
    tx.rules.turns.on_round_start(tx)


def end_condition(tx: Transaction, token: Token, name: str) -> None:
    """End a condition that has run out, and announce that."""
    token = without_condition(tx.rules.data, tx.current(token), name)
    tx.encounter = tx.encounter.with_tokens(token)
    if not token.dead:
        tx.log("note", token, message("turns.condition-ends", condition=name), announced=True)


def start_round(tx: Transaction, number: int) -> None:
    tx.set(round=number, taken=(), begun=(), tokens=tuple(map(refilled, tx.encounter.tokens)))
    tx.log("round", None, message("turns.round", round=tx.rules.turns.round_name, number=number))
    tx.encounter = at_the_start(tx.rules, tx.encounter)
    give_turn(tx, tx.encounter.turn)


def refilled(token: Token) -> Token:
    """Give the token with nothing spent, as at the start of a round."""
    return token if token.usage == RoundUsage() else replace(token, usage=RoundUsage())


def with_every_side(encounter: Encounter) -> Encounter:
    """Add any new side to the turn order, after the others."""
    listed = {side.name for side in encounter.sides}
    new = [Side(name) for name in dict.fromkeys([token.side for token in encounter.tokens]) if name not in listed]
    return replace(encounter, sides=(*encounter.sides, *new)) if new else encounter


def keep_the_turn(tx: Transaction, before: Encounter) -> None:
    """Mend the turn after an order. If whoever had it is gone, it passes on as if they had ended it."""
    rules = tx.rules
    tx.encounter = now = with_every_side(tx.encounter)
    order = turn_order(rules, now) if now.fight else []
    if now.turn in order:
        # A newcomer whose place has gone by waits for the next round.
        if before.fight and len(order) > len(was := turn_order(rules, before)):
            tx.set(taken=(*now.taken, *(turn for turn in order[: order.index(now.turn)] if turn not in was)))
        return
    if not now.fight or rules.turns.phases:
        return
    first = first_turn(rules, now)
    if before.turn is None or first is None or rules.turns.kind(before) != rules.turns.kind(now):
        tx.set(turn=first, taken=())
    else:
        _pass_to(tx, _of_the_living(rules, now, turns_to_come(rules, before)))
