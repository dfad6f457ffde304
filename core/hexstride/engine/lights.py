"""Lighting and putting out what tokens carry, and burning lights down."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexstride.engine.data import RuleData
from hexstride.engine.light_kinds import TURN_SECONDS, by_the_rules
from hexstride.engine.transaction import Transaction
from hexstride.model.lights import Lamp, Light
from hexstride.model.messages import Message, message
from hexstride.model.tokens import PARTY, Token
from hexstride.points import ZERO

_WARNING = TURN_SECONDS  # A light gutters with this long to burn, or with a fifth of its time if that is less.


def kindle(tx: Transaction, token: Token, kind: str, heading: float | None = None) -> None:
    """Light the one that the token put out earlier, with the time that it had left, or else a fresh one."""
    held = tx.current(token).light
    if held and held.kind == kind and not held.on and held.seconds_left != 0:
        light = replace(held, on=True)
    else:
        light = by_the_rules(tx.rules.data, Light(kind=kind, heading=held.heading if held else 0.0))
    tx.change(token, light=light if heading is None else replace(light, heading=heading))


def snuff(tx: Transaction, token: Token) -> None:
    if held := tx.current(token).light:
        tx.change(token, light=replace(held, on=False))


def is_guttering(data: RuleData, light: Light) -> bool:
    whole = data.timers.get(light.kind, ZERO) * TURN_SECONDS
    return light.seconds_left is not None and light.seconds_left <= min(_WARNING, whole / 5 or _WARNING)


def _burnt(light: Light, seconds: Fraction | int) -> Light:
    if not light.on or light.seconds_left is None:
        return light
    left = max(ZERO, light.seconds_left - seconds)
    return replace(light, seconds_left=left, on=left > 0)


def burn_down(tx: Transaction, seconds: Fraction | int) -> None:
    """Take the time off every light that burns down, and tell the table of each that gutters or goes out."""
    burn_down_carried(tx, tx.encounter.tokens, seconds)
    for board in tx.encounter.boards:
        if any(lamp.light.on and lamp.light.seconds_left for lamp in board.lamps):
            lamps = [_burnt_lamp(tx, lamp, seconds) for lamp in board.lamps]
            tx.encounter = tx.encounter.with_board(replace(board, lamps=tuple(filter(None, lamps))))


def burn_down_carried(tx: Transaction, tokens: Sequence[Token], seconds: Fraction | int) -> None:
    data = tx.rules.data
    for token in tokens:
        if token.light is None or (light := _burnt(token.light, seconds)) is token.light:
            continue
        tx.change(token, light=light)
        if not light.on:
            said = message("lights.goes-out", who=token, kind=light.kind)
            _take_back_warning(tx, "lights.gutters", said)
        elif is_guttering(data, light) and not is_guttering(data, token.light):
            said = message("lights.gutters", who=token, kind=light.kind, left=light.seconds_left)
        else:
            continue
        tx.log("note", None, said, announced=True, secret=token.side != PARTY)


def _take_back_warning(tx: Transaction, code: str, gone: Message) -> None:
    """During a long rest a light may gutter and then go out, and only the last is news."""
    for number, event in enumerate(tx.events):
        said = event.message
        if isinstance(said, Message) and said.code == code and gone.details.items() <= said.details.items():
            tx.events[number] = replace(event, announced=False)


def _burnt_lamp(tx: Transaction, lamp: Lamp, seconds: Fraction | int) -> Lamp | None:
    """A dropped light is gone once it has burnt out. The players learn of that only by seeing it."""
    light = _burnt(lamp.light, seconds)
    if light is lamp.light:
        return lamp
    if not light.on:
        said = message("lights.lamp-goes-out", lamp=lamp.name)
        _take_back_warning(tx, "lights.lamp-gutters", said)
        tx.log("note", None, said, announced=True, secret=True)
        return None
    if is_guttering(tx.rules.data, light) and not is_guttering(tx.rules.data, lamp.light):
        said = message("lights.lamp-gutters", lamp=lamp.name, left=light.seconds_left)
        tx.log("note", None, said, announced=True, secret=True)
    return replace(lamp, light=light)
