"""Reading an order, checking the right to give it, and carrying it out."""

from collections.abc import Sequence
from typing import Literal

from hexstride.caching import cached_on_first_argument
from hexstride.engine import turns
from hexstride.engine.arguments import Arguments, ends_with, has_price_override, no_such_token, split, token_named
from hexstride.engine.conditions import settle_turn_and_conditions
from hexstride.engine.declarations import OrderForm
from hexstride.engine.doors import Locked
from hexstride.engine.falling import settle_heights
from hexstride.engine.gaits import gait_orders
from hexstride.engine.mechanisms import mechanism_orders
from hexstride.engine.moves.replaying import is_stop
from hexstride.engine.orders import TableOrder, TokenOrder
from hexstride.engine.posture import free_stand
from hexstride.engine.rule_set import RuleSet
from hexstride.engine.transaction import Transaction
from hexstride.errors import BadValue, Refusal, RefusalCode, did_you_mean
from hexstride.knowledge.known import known
from hexstride.knowledge.unaware import UNAWARE
from hexstride.knowledge.vision import update_vision
from hexstride.lazy import lazy_imports
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.tokens import PARTY, Token
from hexstride.movement.grid.route import is_previewing
from hexstride.pausing import pause_if_due
from hexstride.rulesets.registry import rules_of, rules_on
from hexstride.values import TokenId

with lazy_imports():
    from hexstride.commands import rule_choice
    from hexstride.commands.common import common_orders
    from hexstride.commands.disguised import perform_as_things_seem

View = Literal["referee", "players"]

_MOST_WORDS_IN_A_NAME = 40


@cached_on_first_argument()
def token_orders(rules: RuleSet) -> dict[str, TokenOrder]:
    return {order.verb: order for order in _orders(rules) if isinstance(order, TokenOrder)}


@cached_on_first_argument()
def table_orders(rules: RuleSet) -> dict[str, TableOrder]:
    return {order.verb: order for order in _orders(rules) if isinstance(order, TableOrder)}


def _orders(rules: RuleSet) -> list[OrderForm]:
    """List every order. The rule set's own come last, so that it can take over a verb."""
    shared = mechanism_orders(rules)
    own = (order for order in rules.orders if all(order.verb != other.verb for other in shared))
    standing = [] if any(order.verb == "stand" for order in rules.orders) else [free_stand()]
    return [*common_orders(), *rule_choice.ORDERS, *gait_orders(rules.data), *standing, *shared, *own]


def parse(order: str, encounter: Encounter) -> Command:
    """Find the token and the verb of a typed order. Its handler reads the remaining words."""
    rules, words = rules_of(encounter), split(order)
    if not words:
        raise Refusal("unknown", "Give an order, such as: Ann move F7")
    verbs, folded = token_orders(rules), [word.casefold() for word in words]
    # The longest name is tried first, so that "Orc 2" is not read as "Orc".
    lengths = range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1)
    named = [(n, token) for n in lengths if (token := token_named(encounter, " ".join(words[:n])))]
    for length, token in named:
        if length < len(words) and folded[length] in token_orders(rules_of(encounter, token)):
            return Command(folded[length], token.id, tuple(words[length + 1 :]))
    if folded[0] in table_orders(rules):
        return Command(folded[0], None, tuple(words[1:]))

    verb_at = next((n for n, word in enumerate(folded) if word in verbs), None)
    if verb_at == 0:
        raise Refusal("unknown", f"Say who is to {folded[0]}: NAME {folded[0]} {verbs[folded[0]].takes}".strip())
    if verb_at and (not named or verb_at > named[0][0]):
        raise no_such_token(encounter, " ".join(words[:verb_at]))
    if not named:
        hint = did_you_mean(words[0], [*table_orders(rules), "undo", "redo", *(t.name for t in encounter.tokens)])
        raise Refusal("unknown", f'"{words[0]}" is neither a token nor an order.{hint}')
    length, token = named[0]
    if length == len(words):
        raise Refusal("unknown", f"Say what {token.name} is to do, such as: {token.name} move F7")
    raise Refusal("unknown", f'There is no order "{words[length]}".{did_you_mean(words[length], verbs)}')


def seen_by(view: View, encounter: Encounter) -> Encounter:
    if view not in ("referee", "players"):
        raise ValueError(f'view must be "referee" or "players", not {view!r}')
    return known(encounter) if view == "players" else encounter


def execute(commands: Sequence[Command], encounter: Encounter) -> Transaction:
    """Carry out commands with the referee's rights: all of them, or none.

    If a secret stops a token on its way, what it was to do on arriving is left out.
    """
    if not is_previewing():
        return _execute(commands, encounter)
    outcome = _tried(encounter, tuple(commands))
    if isinstance(outcome, Refusal):
        raise outcome.with_traceback(None)
    return outcome


@cached_on_first_argument(64)
def _tried(encounter: Encounter, commands: tuple[Command, ...]) -> Transaction | Refusal:
    """A preview asks the same more than once, and asks it all again after a pause."""
    pause_if_due()
    try:
        return _execute(commands, encounter)
    except Refusal as refusal:
        return refusal


def _execute(commands: Sequence[Command], encounter: Encounter, *, looking: bool = False) -> Transaction:
    tx = Transaction(encounter, rules_of(encounter))
    for command in commands:
        if not _involves_one_who_was_stopped(tx, command):
            if looking and any(event.route for event in tx.events[tx.events_looked_at :]):
                look_round(tx)
            tx.last_start = tx.encounter
            _perform(tx, command, None)
    return tx


def execute_in_earnest(commands: Sequence[Command], encounter: Encounter) -> Transaction:
    """Do as `execute` does, but let the party look round after each move, before a later command changes the view."""
    return _execute(commands, encounter, looking=True)


def look_round(tx: Transaction) -> None:
    """Bring the fog up to date with what has happened since the last look."""
    events, mapping = tx.events[tx.events_looked_at :], rules_of(tx.encounter).party_is_mapping(tx.encounter)
    tx.encounter = update_vision(tx.encounter, events, before=tx.last_start, mapping=mapping)
    tx.events_looked_at = len(tx.events)


def _involves_one_who_was_stopped(tx: Transaction, command: Command) -> bool:
    stopped = {event.token for event in tx.events if is_stop(event)}
    ids = (command.token, *(arg.id for arg in command.args if isinstance(arg, TokenId))) if stopped else ()
    return any(tx.encounter.walker(token).id in stopped for each in ids if (token := tx.encounter.by_id.get(each or 0)))


def payer_of(command: Command, encounter: Encounter) -> int | None:
    """Give the token whose points an order draws on. For a rider's move, that is the mount."""
    token = encounter.by_id.get(command.token or 0)
    order = token_orders(rules_of(encounter, token)).get(command.verb) if token else None
    return encounter.walker(token).id if token and order and order.may_be_unaware else command.token


def attempt(commands: Sequence[Command], encounter: Encounter) -> Transaction | None:
    """Give what the referee's commands would do, or None if they would be refused."""
    try:
        return execute(commands, encounter)
    except Refusal:
        return None


def refusal_of(encounter: Encounter, commands: Sequence[Command]) -> RefusalCode | None:
    """Give the code with which the referee's commands would be refused, if they would be."""
    try:
        execute(commands, encounter)
    except Refusal as refusal:
        return refusal.code
    return None


def execute_for_players(command: Command, encounter: Encounter) -> Transaction:
    """Carry out a command with the players' rights.

    It is first tried on what they know, because only a refusal from there has reasons that give nothing away.
    """
    if encounter.preparing:
        raise Refusal("not-allowed", "The referee is preparing. Wait a moment.")
    rules, knowledge = rules_of(encounter), known(encounter)
    _perform(Transaction(knowledge, rules), command, encounter, by_players=True)
    tx = Transaction(encounter, rules, knowledge)
    try:
        _perform(tx, command, None, by_players=True)
    except Locked:
        raise
    except Refusal:
        raise Refusal("not-allowed", "The referee will have to rule on that.") from None
    return tx


def _perform(tx: Transaction, command: Command, players_on: Encounter | None, *, by_players: bool = False) -> None:
    before = tx.encounter
    token = None if command.token is None else before.by_id.get(command.token)
    if command.token is not None and token is None:
        raise Refusal("unknown", "There is no such token.")
    # Turns and rounds go by the map on the table, so that a look at another map does not change them.
    tx.rules = rules_of(before, token) if token else rules_on(before, before.board_by_id(before.on_table))
    order = token_orders(tx.rules).get(command.verb) if token else table_orders(tx.rules).get(command.verb)
    if order is None:
        raise Refusal("unknown", f'There is no order "{command.verb}" under {tx.rules.data.title}.')
    given = command.args
    unaware = isinstance(order, TokenOrder) and order.may_be_unaware and ends_with(given, UNAWARE)
    given = given[:-1] if unaware else given
    if players_on:
        _check_players_right(tx, players_on, order, token, has_price_override(given))
    board = tx.known.board_of(token) if token else tx.known.board
    usage = " ".join(filter(None, (token.name if token else "", order.verb, order.takes)))
    speaker_knows = tx.known

    def perform(on: Transaction) -> None:
        args = Arguments(given, speaker_knows, on.encounter, board, usage)
        if isinstance(order, TableOrder):
            order.perform(on, args)
        elif token:
            order.perform(on, on.current(token), args)

    tx.unaware = command.token if unaware and not by_players else None
    try:
        if token and (unaware or by_players):
            perform_as_things_seem(tx, token, perform)
        else:
            perform(tx)
    except BadValue as error:
        problem = str(error) if str(error).endswith((".", "?")) else f"{error}."
        raise Refusal("unknown", problem[0].upper() + problem[1:]) from None
    tx.unaware = None
    settle_turn_and_conditions(tx, before)
    settle_heights(tx, before)


def _check_players_right(
    tx: Transaction, truth: Encounter, order: TokenOrder | TableOrder, token: Token | None, overriding: bool
) -> None:
    """The transaction and the token are as the players know them."""
    rules, knowledge = tx.rules, tx.encounter
    if token and token.side != PARTY:
        raise Refusal("not-allowed", f"{token.name} is not one of the party.")
    if not order.players or overriding:
        raise Refusal(
            "not-allowed",
            "Only the referee may " + ("set a price." if overriding else f'give the order "{order.verb}".'),
        )
    if rules.turns.phases and not token:
        raise Refusal("not-allowed", "The referee ends each phase.")
    party = [token] if token else [other for other in knowledge.tokens if other.side == PARTY]
    if truth.turn is not None and not any(turns.has_the_turn(rules, knowledge, member) for member in party):
        raise Refusal("not-allowed", f"It is not {token.name if token else 'the party'}’s turn.")
