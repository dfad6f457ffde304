"""Orders that start and end a fight, and pass its turns and rounds."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from hexstride.engine import turns
from hexstride.engine.arguments import Arguments
from hexstride.engine.conditions import carry_past_the_fight
from hexstride.engine.fields import choice
from hexstride.engine.orders import TableOrder, TokenOrder
from hexstride.engine.transaction import Transaction
from hexstride.engine.zones import note_turn_taken_with_a_crowd, start_turns_with_a_crowd
from hexstride.errors import Refusal
from hexstride.model.encounter import Encounter, Turn
from hexstride.model.messages import Message, message
from hexstride.model.names import kind_and_number
from hexstride.model.tokens import Token

LEAST_CROWD = 3  # This many like creatures in a row share one turn.

_MOST_NAMED = 12


def crowd_key(token: Token) -> object:
    """Give a key that is equal for creatures of one kind and one side, which act together as a crowd."""
    return kind_and_number(token.name)[0].casefold(), token.side


def _alike_at_the_head(encounter: Encounter, token: Token, order: list[Turn]) -> list[Token]:
    tokens = (encounter.by_id[turn] for turn in order if isinstance(turn, int))
    return list(takewhile(lambda other: crowd_key(other) == crowd_key(token), tokens))


def _rest_of_the_crowd(tx: Transaction, token: Token) -> list[Token]:
    """List the like creatures whose turns follow that of the token, which is acting."""
    return _alike_at_the_head(tx.encounter, token, turns.turns_to_come(tx.rules, tx.encounter))


def start_a_crowds_turn(tx: Transaction, before: Encounter, goes_singly: Callable[[int], bool]) -> None:
    """If an order has given the turn to a crowd that takes it as one, start it for all of them."""
    now = tx.encounter
    moved_on = (now.fight, now.round, now.turn) != (before.fight, before.round, before.turn)
    if not (moved_on and now.fight and isinstance(now.turn, int)) or goes_singly(now.turn):
        return
    token, order = now.by_id[now.turn], turns.turn_order(tx.rules, now)
    at = order.index(token.id)
    # The dead keep their place in a crowd's row, so they count towards its size.
    row = {each.id for way in (order[at:], order[at::-1]) for each in _alike_at_the_head(now, token, way)}
    if len(row) >= LEAST_CROWD:
        start_turns_with_a_crowd(tx, _rest_of_the_crowd(tx, token))


def _fight(tx: Transaction, args: Arguments) -> None:
    starting = choice(args.word(), ("start", "end")) == "start"
    chosen = {token.id for token in args.tokens()} if starting else set()
    args.end()
    if starting == tx.encounter.fight:
        raise Refusal("not-allowed", "The fight is on already." if starting else "There is no fight to end.")
    if starting:
        start_fight(tx, chosen)
    else:
        tx.log("fight", None, message("orders.fight-ends"))
        carry_past_the_fight(tx)
        reset = tuple(replace(turns.refilled(token), state={}) for token in tx.encounter.tokens)
        tx.set(fight=False, turn=None, phase=None, round=1, tokens=reset)
        tx.rules.turns.on_fight_end(tx)


def start_fight(tx: Transaction, chosen: set[int]) -> None:
    """Start a fight between the tokens with these ids. If there are none, everyone is in it."""
    tokens = (replace(token, fighting=token.id in chosen or not chosen) for token in tx.encounter.tokens)
    tx.set(fight=True, round=1, tokens=tuple(tokens))
    tx.log("fight", None, message("orders.fight-starts"))
    if chosen:
        tx.log("note", None, _who_fights(tx.encounter), secret=True, announced=True)
    tx.rules.turns.on_fight_start(tx)
    turns.start_round(tx, 1)


def _who_fights(encounter: Encounter) -> Message:
    living = [token for token in encounter.tokens if not token.dead]
    fighters = [token for token in living if token.fighting]
    who: list[Token | Message] = [*fighters[:_MOST_NAMED]]
    if unnamed := fighters[_MOST_NAMED:]:
        who.append(message("groups.more", count=len(unnamed)))
    boards = {token.board for token in fighters}
    left_out = sum(token.board in boards for token in living) - len(fighters)
    return message("groups.fighters-and-rest" if left_out else "groups.fighters", who=who, count=left_out)


def _next(tx: Transaction, args: Arguments) -> None:
    whole_crowd = args.take_last("crowd")
    args.end()
    tx.require_fight()
    encounter = tx.encounter
    if whole_crowd and isinstance(encounter.turn, int):
        for token in _rest_of_the_crowd(tx, encounter.by_id[encounter.turn]):
            tx.set(turn=token.id, taken=(*tx.encounter.taken, tx.encounter.turn))
            note_turn_taken_with_a_crowd(tx, token)
    turns.end_turn(tx)


def _round(tx: Transaction, args: Arguments) -> None:
    args.end()
    tx.require_fight()
    turns.end_round(tx)


def _phase(tx: Transaction, args: Arguments) -> None:
    """Going forward passes through the phases between, so that none of their dice is missed."""
    phases = {phase.key: phase for phase in tx.rules.turns.phases}
    if not phases:
        raise Refusal("not-allowed", f"{tx.rules.data.title} has turns, not phases.")
    keys, wanted = list(phases), choice(args.phrase(), phases)
    tx.require_fight()
    if wanted == tx.encounter.phase:
        raise Refusal("not-allowed", f"The phase is {phases[wanted].label} already.")
    now = keys.index(tx.encounter.phase) if tx.encounter.phase in keys else -1
    for key in keys[now + 1 : keys.index(wanted) + 1] or [wanted]:
        turns.begin_phase(tx, phases[key])


def _set_fighting(tx: Transaction, token: Token, args: Arguments, *, fighting: bool) -> None:
    args.end()
    tx.require_fight()
    tx.change(token, fighting=fighting)
    tx.log("action", token, message("orders.joins-fight" if fighting else "orders.leaves-fight"))


ORDERS = (
    TableOrder("next", "[crowd]", "End this turn or phase; with crowd, those of its like too.", _next, players=True),
    TableOrder("round", "", "End the round. Everyone’s points refill.", _round),
    TableOrder("phase", "PHASE", "Go to a phase of this round, where it has them.", _phase),
    TableOrder("fight", "start [NAME...] | end", "Start a fight, with everyone or those named; or end it.", _fight),
    TokenOrder("join", "", "Enter the fight, and take turns.", partial(_set_fighting, fighting=True)),
    TokenOrder("leave", "", "Stay on the map, but take no turns.", partial(_set_fighting, fighting=False)),
)
