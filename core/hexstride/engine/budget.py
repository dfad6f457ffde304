"""How many points a token has, and how many of them are left."""

import math
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.engine.rule_set import RuleSet
from hexstride.model.encounter import Encounter
from hexstride.model.tokens import RoundUsage, Token
from hexstride.points import ZERO


def mode_speed(rules: RuleSet, encounter: Encounter, token: Token) -> Fraction:
    """Give the token's speed for the way that it is moving now, before conditions."""
    return token.speeds[token.mode] if token.mode in token.speeds else rules.pricing.speed(encounter, token)


def hindered_speed(rules: RuleSet, encounter: Encounter, token: Token) -> Fraction:
    """Give its speed after conditions such as slowed, hasted and grappled."""
    return after_conditions(rules, token, mode_speed(rules, encounter, token))


def after_conditions(rules: RuleSet, token: Token, speed: Fraction) -> Fraction:
    """Give what the token's conditions leave of a speed. A cap on what one adds is applied before the others."""
    hindered = rules.pricing.tired_speed(token, speed)
    held = [rule for condition in token.conditions if (rule := rules.data.condition(condition.name))]
    for rule in sorted(held, key=lambda rule: rule.most_added is None):
        changed = hindered * rule.speed
        hindered = changed if rule.most_added is None else min(changed, hindered + rule.most_added)
    return speed if hindered is speed or hindered == speed else Fraction(math.floor(hindered))


def step_speed(rules: RuleSet, encounter: Encounter, token: Token) -> Fraction:
    """Give the points that it may put into steps in a round."""
    return _round_points(rules, encounter, token, hindered_speed(rules, encounter, token))


def _round_points(rules: RuleSet, encounter: Encounter, token: Token, speed: Fraction) -> Fraction:
    """A gait takes the place of one ordinary move, so it does not multiply what a dash has added."""
    points, gait = rules.pricing.round_points(encounter, token, speed), rules.data.gait_of(token)
    return max(ZERO, points + math.floor(speed * gait.speed) - speed) if gait else points


def balance(rules: RuleSet, encounter: Encounter, token: Token, *, for_steps: bool = True) -> Fraction:
    """Give the points that are left, which are negative if it has overspent.

    Conditions limit only steps, so steps and actions each have their own ceiling, within one pool.
    """
    usage = token.usage
    if usage.halted and for_steps:
        return ZERO
    speed, stepping = _free_and_hindered(rules, encounter, token)
    if rules.data.actions_a_round:
        to_come = (stepping if for_steps else speed) * actions_left(rules, token) + usage.granted
        return to_come + (rest_of_stride(usage, stepping) if for_steps else ZERO)
    if speed is stepping and not (usage.spent or usage.on_steps or usage.granted):
        return speed
    under_ceiling = stepping - usage.on_steps if for_steps else speed - (usage.spent - usage.on_steps)
    least = min(under_ceiling, max(speed, stepping) - usage.spent)
    return least + usage.granted if usage.granted else least


def _free_and_hindered(rules: RuleSet, encounter: Encounter, token: Token) -> tuple[Fraction, Fraction]:
    """Give its points for a round, before and after conditions."""
    free = mode_speed(rules, encounter, token)
    hindered, points = after_conditions(rules, token, free), _round_points(rules, encounter, token, free)
    return points, points if hindered is free else _round_points(rules, encounter, token, hindered)


def pool_left(rules: RuleSet, encounter: Encounter, token: Token) -> Fraction:
    """Give the points that are left for steps and actions together."""
    if rules.data.actions_a_round:
        return balance(rules, encounter, token)
    return max(_free_and_hindered(rules, encounter, token)) - token.usage.spent + token.usage.granted


def left(rules: RuleSet, encounter: Encounter, token: Token, *, for_steps: bool = True) -> Fraction | None:
    """Give the points that it may still spend, or None where points are not counted."""
    if not rules.pricing.counts_points(encounter):
        return None
    known, key = _points_left(encounter), (rules, token.id, for_steps)
    if key not in known or known[key][0] is not token:
        points = ZERO if token.out_of_action else balance(rules, encounter, token, for_steps=for_steps)
        known[key] = token, points if points.numerator > 0 else ZERO
    return known[key][1]


@cached_on_first_argument()
def _points_left(encounter: Encounter) -> dict[tuple[RuleSet, int, bool], tuple[Token, Fraction]]:
    """The outcome of an order, the reach and the panels all ask what is left, and fractions are slow."""
    return {}


def actions_left(rules: RuleSet, token: Token) -> int:
    """Give the actions that it has not begun, where a round is made of actions."""
    return 0 if token.out_of_action else max(0, rules.data.actions_a_round - token.usage.actions)


def rest_of_stride(usage: RoundUsage, speed: Fraction) -> Fraction:
    return ZERO if usage.on_stride is None else max(ZERO, speed - usage.on_stride)


def _actions_for(rules: RuleSet, encounter: Encounter, token: Token, cost: Fraction) -> int:
    """Count the actions that a price in points takes, where each is worth the token's speed."""
    speed = _round_points(rules, encounter, token, mode_speed(rules, encounter, token))
    return math.ceil(cost / speed) if speed else 1


def after_spending(
    rules: RuleSet,
    encounter: Encounter,
    token: Token,
    cost: Fraction,
    provoked: Sequence[int],
    *,
    on_steps: bool,
    actions: int,
) -> RoundUsage:
    usage = token.usage
    if rules.data.actions_a_round and not on_steps and (cost or actions):
        actions = max(actions, _actions_for(rules, encounter, token, cost))
        usage = replace(usage, actions=usage.actions + actions, on_stride=None)
    if rules.data.actions_a_round and on_steps and (speed := step_speed(rules, encounter, token)):
        usage = _after_striding(usage, cost, speed, forgets=rules.data.provoked_once_per == "stride")
    return replace(
        usage,
        spent=usage.spent + cost,
        on_steps=usage.on_steps + (cost if on_steps else ZERO),
        run_up=ZERO if cost or actions else usage.run_up,
        provoked=tuple(dict.fromkeys((*usage.provoked, *provoked))),
    )


def _after_striding(usage: RoundUsage, cost: Fraction, speed: Fraction, *, forgets: bool) -> RoundUsage:
    beyond = cost - rest_of_stride(usage, speed)
    if beyond <= 0:
        return usage if usage.on_stride is None else replace(usage, on_stride=usage.on_stride + cost)
    begun = math.ceil(beyond / speed)
    provoked = () if forgets else usage.provoked
    return replace(usage, actions=usage.actions + begun, on_stride=beyond - speed * (begun - 1), provoked=provoked)


def with_left(rules: RuleSet, encounter: Encounter, token: Token, points: Fraction) -> RoundUsage:
    """Give the usage with which the token has these points left for steps."""
    usage = replace(token.usage, halted=False)
    if rules.data.actions_a_round and (speed := step_speed(rules, encounter, token)):
        whole, rest = divmod(points, speed)
        return replace(usage, actions=rules.data.actions_a_round - whole, on_stride=speed - rest, granted=ZERO)
    return replace(usage, granted=usage.granted + points - balance(rules, encounter, replace(token, usage=usage)))
