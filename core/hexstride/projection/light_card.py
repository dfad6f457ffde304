"""A token's light and senses, on its card and on its rim."""

import math
from collections.abc import Iterator

from hexstride.commands.dispatch import token_orders
from hexstride.commands.lights import lamp_in_reach
from hexstride.engine.lights import is_guttering
from hexstride.engine.rule_set import RuleSet
from hexstride.frame.board import Badge
from hexstride.knowledge.senses import points_of
from hexstride.model.encounter import Encounter
from hexstride.model.lights import Light
from hexstride.model.tokens import SENSES, Token


def _in_words(light: Light) -> str:
    name = light.kind or ("darkness" if light.darkness else "light")
    return name if light.seconds_left is None else f"{name}, {math.ceil(light.seconds_left / 60)} min left"


def light_facts(rules: RuleSet, token: Token) -> Iterator[tuple[str, str]]:
    if token.light and token.light.on:
        yield "Light", _in_words(token.light)
    for sense in SENSES:
        if feet := getattr(token, sense):
            yield sense.capitalize(), rules.feet_in_words(feet)
    if token.low_light:
        yield "Low-light vision", "twice as far"


def light_badges(rules: RuleSet, token: Token) -> Iterator[Badge]:
    if token.light and token.light.on and not token.light.darkness:
        tint = is_guttering(rules.data, token.light)
        yield Badge(_in_words(token.light), "flame-fill", "danger" if tint else "warning")


def light_actions(rules: RuleSet, encounter: Encounter, token: Token) -> Iterator[tuple[str, ...]]:
    """Give the label, the verb and the words of each button. A bright map has none but for a light that is burning."""
    board, light = encounter.board_of(token), token.light
    # Where the rule set has its own orders for a torch, they have a price, and these must not undercut it.
    is_free = not (encounter.fight and "light-torch" in token_orders(rules))
    if light and light.on:
        if is_free:
            yield f"Put out {light.kind or 'light'}", "light", "off"
        yield f"Drop {light.kind or 'light'}", "drop-light"
        return
    if board.lamps and (lamp := lamp_in_reach(board, points_of(encounter, token))):
        yield f"Pick up {lamp.light.kind}", "take-light"
    if board.ambient != "bright" and is_free:
        yield f"Light {(light.kind or 'it') if light else 'torch'}", "light", "on"
