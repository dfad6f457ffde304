"""The choices that are offered when a gesture could mean several orders, or a refused one could be allowed."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from hexstride.caching import cached_on_first_argument
from hexstride.commands.dispatch import execute, refusal_of, token_orders
from hexstride.engine.moves.movers import mover_for
from hexstride.engine.orders import TokenOrder, Unready
from hexstride.engine.transaction import Shortfall
from hexstride.errors import Refusal
from hexstride.interaction.bands import open_bands
from hexstride.interaction.gestures import Gesture, commands_for
from hexstride.interaction.heights import with_a_jump
from hexstride.interaction.keeping_secrets import keeping_secrets, moves_unaware
from hexstride.knowledge.unaware import unaware_view
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.tokens import SIZES, Token
from hexstride.movement import creatures
from hexstride.movement.mover import Route
from hexstride.rulesets.registry import rules_of
from hexstride.values import Amount, TokenId

Choice = tuple[str, list[Command]]

JUMP = "Jump"


def bands_that_reach(encounter: Encounter, gesture: Gesture) -> list[Choice]:
    """For a move that costs too much, or needs a gait or a jump, list each band that would get the token there."""
    if gesture.manner not in ("safest", "cheapest"):
        return []
    move = commands_for(encounter, gesture)
    bands, jumping = open_bands(encounter, gesture.token), with_a_jump(encounter, move)
    refusal = refusal_of(encounter, move) if bands or jumping else None
    faster = bands if refusal in ("no-points", "not-allowed") else ()
    found = [(each.band.label, [each.command, *move]) for each in faster if refusal_of(each.after, move) is None]
    if not jumping or refusal not in ("no-points", "no-way"):
        return found
    if (with_jump := refusal_of(encounter, jumping)) is None:
        return [(JUMP, jumping), *found]
    both = (each for each in bands if with_jump == "no-points" and refusal_of(each.after, jumping) is None)
    return found or [(f"{each.band.label} and jump", [each.command, *jumping]) for each in both]


def why_no_jump_helps(encounter: Encounter, gesture: Gesture) -> Refusal | None:
    """For a move that has no way on foot, give the refusal of a jump that is too long or too dear."""
    try:
        execute(with_a_jump(encounter, commands_for(encounter, gesture)) or [], encounter)
    except Refusal as refusal:
        return refusal if refusal.code in ("not-allowed", "no-points") else None
    return None


@cached_on_first_argument(16)
def dropped_on(encounter: Encounter, token_id: int, other_id: int) -> list[Choice]:
    """List what dropping one token on another could mean, with any walk that it takes to get there."""
    token, other = encounter.by_id[token_id], encounter.bearer(encounter.by_id[other_id])
    walker = encounter.walker(token)
    if walker.id == other.id or walker.carried or creatures.height_gap(encounter, token, other) >= 0:
        return []
    choices = []

    @cache
    def approach() -> list[Command]:
        return [] if creatures.are_adjacent(encounter, token, other) else _approach(encounter, walker, other)

    if other.is_foe_of(token) and not other.dead:
        attacks = (order for order in token_orders(rules_of(encounter, token)).values() if order.on_drop)
        choices += [choice for order in attacks for choice in _attack(encounter, token, other, order, approach())]
    if not other.is_foe_of(token) or other.out_of_action or token.out_of_action:
        joins = [
            (f"{token.name} rides {other.name}", Command("ride", token.id, (TokenId(other.id),))),
            (f"{token.name} hauls {other.name}", Command("haul", token.id, (TokenId(other.id),))),
            (f"{other.name} hauls {token.name}", Command("haul", other.id, (TokenId(token.id),))),
        ]
        if SIZES.index(other.size) <= SIZES.index(token.size):
            joins.append(joins.pop(0))
        ways = ((text, [*approach(), join]) for text, join in joins)
        choices += [way for way in ways if not refusal_of(encounter, way[1])]
    return choices


def _attack(encounter: Encounter, token: Token, foe: Token, order: TokenOrder, approach: list[Command]) -> list[Choice]:
    """Offer the attack at the first pace that can pay for it. If none can, offer it anyway, to show its price."""
    rules, text = rules_of(encounter, token), f"{order.label} {foe.name}"
    commands = [*approach, Command(order.verb, token.id, (TokenId(foe.id),))]
    faster = (each for each in open_bands(encounter, token.id) if each.band.can_still_strike)
    ways = [(text, commands), *((f"{each.band.label}: {text}", [each.command, *commands]) for each in faster)]
    allowed = next((way for way in ways if not refusal_of(encounter, way[1])), None)
    priced = allowed[1] if allowed else overruling(commands, encounter)
    if priced is None:
        return []
    cost = rules.in_words(sum((event.cost for event in execute(priced, encounter).events), Fraction(0)))
    if allowed:
        return [(f"{allowed[0]} ({cost})" if encounter.fight else text, allowed[1])]
    return [(f"{text} ({cost}: too much)", commands)]


def overruling(commands: Sequence[Command], encounter: Encounter) -> list[Command] | None:
    """A routed move is forced, by the route that was refused. Anything else is granted what it lacks."""
    allowed: list[Command] = []
    for command in commands:
        try:
            execute([*allowed, command], encounter)
        except Unready as unready:
            allowed += [unready.remedy]
            if supplied := overruling([command], execute(allowed, encounter).encounter):
                allowed += supplied[:-1]
        except Refusal as refusal:
            if command.verb == "move" and refusal.code == "no-points":
                command = Command("force", command.token, ("cheapest", *command.args))
            elif isinstance(refusal, Shortfall) and refusal.grant:
                allowed.append(Command("left", refusal.grant[0], (Amount(refusal.grant[1]),)))
        allowed.append(command)
    return allowed if refusal_of(encounter, allowed) is None else None


def _approach(encounter: Encounter, token: Token, other: Token) -> list[Command]:
    view = unaware_view(encounter, token.id) if moves_unaware(encounter, token) else encounter
    mover = mover_for(rules_of(encounter, token), view, token.id)
    route = mover.find_route([], mover.ends_beside(other), None, safest=False)
    if not isinstance(route, Route) or not route.legs:
        return []
    return keeping_secrets(encounter, [Command("move", token.id, (mover.end_of(route.legs[-1]).anchor.point,))])
