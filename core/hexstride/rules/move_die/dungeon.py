"""Dungeon turns, and the tiredness that comes of them."""

from hexstride.errors import Refusal
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import PARTY, Token
from hexstride.rules.move_die.sheet import sheet_of
from hexstride.rules.move_die.values import TIRED, data_of
from hexstride.ruleset.clock import TURN, pass_time
from hexstride.ruleset.interface import TableOrder, TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def workers(encounter: Encounter) -> list[Token]:
    return [token for token in encounter.tokens if token.side == PARTY and not token.out_of_action]


def _work(play: Play, token: Token) -> None:
    data = data_of(play.rules)
    if play.roll(sheet_of(data, token).die, "a turn’s work", token) <= data.tiring_roll:
        play.change(token, conditions=token.with_condition(TIRED))
        play.log(
            "note", token, "is tired", notes=(f"{token.name} is tired, and loses the next turn unless it pushes on.",)
        )


def _recover(play: Play, token: Token, text: str) -> None:
    play.change(token, conditions=token.without_condition(TIRED))
    play.log("action", token, text)


def _exert(play: Play, token: Token, words: Words) -> None:
    words.end()
    play.require_able(token)
    if token.has(TIRED):
        raise Refusal("not-allowed", f"{token.name} is tired, and must rest or push on.")
    _work(play, token)


def _push_on(play: Play, token: Token, words: Words) -> None:
    words.end()
    play.require_able(token)
    if not token.has(TIRED):
        raise Refusal("not-allowed", f"{token.name} is not tired.")
    price = data_of(play.rules).pushing_on
    _recover(play, token, f"pushes on, for {price} hp")
    if token.hp is None:
        play.log("note", token, "has no hit points kept here", notes=(f"Take {price} hp from {token.name}.",))
    else:
        play.change(token, hp=token.hp - price)


def _rest(play: Play, words: Words) -> None:
    words.end()
    play.log("note", None, "Everyone rests for a turn")
    for token in (token for token in play.encounter.tokens if token.has(TIRED)):
        _recover(play, token, "is rested")
    pass_time(play, TURN)


def _dungeon_turn(play: Play, words: Words) -> None:
    words.end()
    play.log("note", None, "A dungeon turn passes")
    for token in workers(play.encounter):
        _recover(play, token, "sits the turn out, and is rested") if token.has(TIRED) else _work(play, token)
    pass_time(play, TURN)


ORDERS = (
    TokenOrder(
        "exert",
        "",
        "A dungeon turn’s work: on a 1 it is tired.",
        _exert,
        True,
        "Exert",
        applies=lambda e, _: not e.fight,
    ),
    TokenOrder(
        "push-on",
        "",
        "Shrug off tiredness, for a hit point.",
        _push_on,
        True,
        "Push on",
        applies=lambda _, t: t.has(TIRED),
    ),
    TableOrder("dungeon-turn", "", "A turn passes: the party exerts, and its tired sit it out.", _dungeon_turn),
    TableOrder("rest", "", "A turn passes, and nobody is tired.", _rest),
)
