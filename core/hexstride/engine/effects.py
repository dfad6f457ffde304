"""Working out what a token's conditions do, so that every layer can read it from `Token.effects`."""

import math
from fractions import Fraction

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.engine.data import RuleData
from hexstride.engine.light_kinds import with_lights_by_the_rules
from hexstride.model.conditions import NO_EFFECTS, Condition, Effects
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token

_SHORT_REACH = 10  # A reach of up to this many feet takes in its corners under any rules.


def with_effects(data: RuleData, token: Token) -> Token:
    """Give the token with its effects up to date. If they were, it is the same object."""
    effects = _effects_of(data, token.conditions) if token.conditions else NO_EFFECTS
    if token.size == "tiny" and token.reach is None and not data.tiny_have_reach:
        effects = replace(effects, reach="none")
    elif data.long_reach_alternates and (token.reach or 0) > _SHORT_REACH and data.options["diagonals"] != "equal":
        effects = replace(effects, reach="alternating")
    if data.facing and data.facing.threatens == "front":
        effects = replace(effects, front_only=True)
    return token if effects == token.effects else replace(token, effects=effects)


def with_all_effects(data: RuleData, encounter: Encounter) -> Encounter:
    """Do the same for every token and its light. This follows each order, and the reading of each file."""
    encounter = with_lights_by_the_rules(data, encounter)
    by_reach = data.long_reach_alternates or not data.tiny_have_reach or data.facing
    affected = (token for token in encounter.tokens if by_reach or token.conditions or token.effects is not NO_EFFECTS)
    changed = [now for token in affected if (now := with_effects(data, token)) is not token]
    return encounter.with_tokens(*changed) if changed else encounter


def without_condition(data: RuleData, token: Token, name: str, *, waking: bool = False) -> Token:
    """End a condition. One that had the token on the ground leaves it prone, but for `down` unless it is `waking`."""
    rule = data.condition(name)
    lies = token.has(name) and rule and rule.prone and name != "prone" and (waking or name != "down")
    token = replace(token, conditions=token.without_condition(name))
    if lies and not token.has("prone"):
        token = replace(token, conditions=token.with_condition("prone"))
    return with_effects(data, token)


@cached_on_first_argument(256)
def _effects_of(data: RuleData, conditions: tuple[Condition, ...]) -> Effects:
    held = [(condition, rule) for condition in conditions if (rule := data.condition(condition.name))]
    rules = [rule for _, rule in held]
    # A refusal names the gravest of them.
    stopping = sorted((c.name != "dead", rule.speed, c.name) for c, rule in held if not rule.acts)
    return Effects(
        speed=Fraction(math.prod(rule.speed for rule in rules)),
        stopped_by=stopping[0][2] if stopping else None,
        threatens=all(rule.acts and rule.threatens for rule in rules),
        prone=any(rule.prone for rule in rules),
        sees=all(rule.sees for rule in rules),
        seen=all(rule.seen for rule in rules),
        shuns=tuple(condition.by for condition, rule in held if rule.shuns and condition.by is not None),
    )
