"""Reading an order, checking the right to give it, and carrying it out."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from hexstride.commands import (
    rule_choice,
)
from hexstride.commands.common import COMMON_ORDERS
from hexstride.errors import BadValue, Refusal, RefusalCode, did_you_mean
from hexstride.knowledge.known import known
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.tokens import PARTY, Token
from hexstride.registry import rules_of
from hexstride.ruleset import turns
from hexstride.ruleset.doors import Locked
from hexstride.ruleset.interface import RuleSet, TableOrder, TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words, no_such_token, split, token_named

View = Literal["referee", "players"]

_LONGEST_NAME = 40  # words


@cache
def token_orders(rules: RuleSet) -> dict[str, TokenOrder]:
    return {order.verb: order for order in _orders(rules) if isinstance(order, TokenOrder)}


@cache
def table_orders(rules: RuleSet) -> dict[str, TableOrder]:
    return {order.verb: order for order in _orders(rules) if isinstance(order, TableOrder)}


def _orders(rules: RuleSet) -> list[TokenOrder | TableOrder]:
    """The rule set's own come last, so that it can take over a verb."""
    return [*COMMON_ORDERS, *rule_choice.ORDERS, *rules.orders]


def parse(order: str, encounter: Encounter) -> Command:
    rules, words = rules_of(encounter), split(order)
    if not words:
        raise Refusal("unknown", "Give an order, such as: Ann move F7")
    verbs, folded = token_orders(rules), [word.casefold() for word in words]
    # The longest name first, so that "Orc 2" is not read as "Orc".
    lengths = range(min(len(words), _LONGEST_NAME), 0, -1)
    named = [(n, token) for n in lengths if (token := token_named(encounter, " ".join(words[:n])))]
    for length, token in named:
        if length < len(words) and folded[length] in verbs:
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


def carry_out(commands: Sequence[Command], encounter: Encounter) -> Play:
    """As the referee: all of the commands, or none."""
    play = Play(encounter, rules_of(encounter))
    for command in commands:
        _perform(play, command, None)
    return play


def refusal_of(encounter: Encounter, commands: Sequence[Command]) -> RefusalCode | None:
    try:
        carry_out(commands, encounter)
    except Refusal as refusal:
        return refusal.code
    return None


def carry_out_for_players(command: Command, encounter: Encounter) -> Play:
    """It is rehearsed on what they know, because only that refusal's reasons give nothing away."""
    rules, knowledge = rules_of(encounter), known(encounter)
    _perform(Play(knowledge, rules), command, encounter)
    play = Play(encounter, rules, knowledge)
    try:
        _perform(play, command, None)
    except Locked:
        raise
    except Refusal:
        raise Refusal("not-allowed", "The referee will have to rule on that.") from None
    return play


def _perform(play: Play, command: Command, players_on: Encounter | None) -> None:
    before = play.encounter
    token = None if command.token is None else before.by_id.get(command.token)
    if command.token is not None and token is None:
        raise Refusal("unknown", "There is no such token.")
    order = token_orders(play.rules).get(command.verb) if token else table_orders(play.rules).get(command.verb)
    if order is None:
        raise Refusal("unknown", f'There is no order "{command.verb}" under {play.rules.data.title}.')
    if players_on:
        _check_players_right(
            play.rules, players_on, order, token, "for" in (w.casefold() for w in command.words[-2:-1])
        )
    board = play.known.board_of(token) if token else play.known.board
    usage = " ".join(filter(None, (token.name if token else "", order.verb, order.takes)))
    words = Words(command.words, play.known, before, board, usage)
    try:
        if isinstance(order, TableOrder):
            order.perform(play, words)
        elif token:
            order.perform(play, token, words)
    except BadValue as error:
        problem = str(error)
        raise Refusal("unknown", problem[0].upper() + problem[1:] + "." * (problem[-1] not in ".?")) from None
    turns.keep_the_turn(play, before)


def _check_players_right(
    rules: RuleSet, truth: Encounter, order: TokenOrder | TableOrder, token: Token | None, overriding: bool
) -> None:
    if truth.preparing:
        raise Refusal("not-allowed", "The referee is preparing. Wait a moment.")
    if token and truth.by_id[token.id].side != PARTY:
        raise Refusal("not-allowed", f"{token.name} is not one of the party.")
    if not order.players or overriding:
        raise Refusal(
            "not-allowed",
            "Only the referee may " + ("set a price." if overriding else f'give the order "{order.verb}".'),
        )
    if rules.phases and not token:
        raise Refusal("not-allowed", "The referee ends each phase.")
    party = [token] if token else [other for other in truth.tokens if other.side == PARTY]
    if truth.turn is not None and not any(turns.has_the_turn(rules, truth, member) for member in party):
        raise Refusal("not-allowed", f"It is not {token.name if token else 'the party'}’s turn.")
