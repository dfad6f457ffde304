"""Orders that start and end a fight, and pass its turns and rounds."""

from functools import partial

from msgspec.structs import replace

from hexstride.errors import Refusal
from hexstride.model.names import kind_and_number
from hexstride.model.tokens import Token
from hexstride.ruleset import turns
from hexstride.ruleset.fields import choice
from hexstride.ruleset.interface import TableOrder, TokenOrder
from hexstride.ruleset.play import Play
from hexstride.ruleset.words import Words


def crowd_of(token: Token) -> object:
    """Like creatures that act together have the same crowd."""
    return kind_and_number(token.name)[0].casefold(), token.side


def _fight(play: Play, words: Words) -> None:
    starting = choice(words.word(), ("start", "end")) == "start"
    chosen = {token.id for token in words.tokens()} if starting else set()
    words.end()
    if starting == play.encounter.fight:
        raise Refusal("not-allowed", "The fight is on already." if starting else "There is no fight to end.")
    if starting:
        tokens = (replace(token, fighting=token.id in chosen or not chosen) for token in play.encounter.tokens)
        play.set(fight=True, round=1, tokens=tuple(tokens))
        play.log("fight", None, "The fight starts")
        play.rules.fight_begins(play)
        turns.start_round(play, 1)
    else:
        play.log("fight", None, "The fight ends")
        played = play.encounter.round - 1
        rested = tuple(_rested(token, played) for token in play.encounter.tokens)
        play.set(fight=False, turn=None, phase=None, round=1, tokens=rested)
        play.rules.fight_ends(play)


def _rested(token: Token, rounds_played: int) -> Token:
    """Rounds are counted from 1 again, and a timed condition keeps the rounds that it had left."""
    conditions = tuple(
        condition
        if condition.last_round is None
        else replace(condition, last_round=condition.last_round - rounds_played)
        for condition in token.conditions
    )
    return replace(turns.refilled(token), conditions=conditions, state={})


def _next(play: Play, words: Words) -> None:
    whole_crowd = words.take_last("crowd")
    words.end()
    play.require_fight()
    encounter = play.encounter
    if whole_crowd and isinstance(encounter.turn, int):
        crowd = crowd_of(encounter.by_id[encounter.turn])
        for turn in turns.turns_to_come(play.rules, encounter):
            if not isinstance(turn, int) or crowd_of(encounter.by_id[turn]) != crowd:
                break
            play.set(turn=turn, taken=(*play.encounter.taken, play.encounter.turn))
    turns.end_turn(play)


def _round(play: Play, words: Words) -> None:
    words.end()
    play.require_fight()
    turns.end_round(play)


def _phase(play: Play, words: Words) -> None:
    """Going forward passes through the phases between, so that none of their dice is missed."""
    phases = {phase.key: phase for phase in play.rules.phases}
    if not phases:
        raise Refusal("not-allowed", f"{play.rules.data.title} has turns, not phases.")
    keys, wanted = list(phases), choice(words.phrase(), phases)
    play.require_fight()
    if wanted == play.encounter.phase:
        raise Refusal("not-allowed", f"The phase is {phases[wanted].label} already.")
    now = keys.index(play.encounter.phase) if play.encounter.phase in keys else -1
    for key in keys[now + 1 : keys.index(wanted) + 1] or [wanted]:
        turns.begin_phase(play, phases[key])


def _set_fighting(play: Play, token: Token, words: Words, *, fighting: bool) -> None:
    words.end()
    play.require_fight()
    play.change(token, fighting=fighting)
    play.log("action", token, "joins the fight" if fighting else "leaves the fight")


ORDERS = (
    TableOrder("next", "[crowd]", "End this turn or phase; with crowd, those of its like too.", _next, players=True),
    TableOrder("round", "", "End the round. Everyone’s points refill.", _round),
    TableOrder("phase", "PHASE", "Go to a phase of this round, where it has them.", _phase),
    TableOrder("fight", "start [NAME...] | end", "Start a fight, with everyone or those named; or end it.", _fight),
    TokenOrder("join", "", "Enter the fight, and take turns.", partial(_set_fighting, fighting=True)),
    TokenOrder("leave", "", "Stay on the map, but take no turns.", partial(_set_fighting, fighting=False)),
)
