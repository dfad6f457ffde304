"""What dropping a token on a foe offers under any rules: a charge, a shove, a pull or a grab."""

import math

from hexstride.caching import cached_on_first_argument
from hexstride.commands.dispatch import attempt, execute, refusal_of, token_orders
from hexstride.engine.falling import fall_dice
from hexstride.engine.moves.planning import approach, ends_threatening, mover_of
from hexstride.engine.pushing import is_shove
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal
from hexstride.interaction.bands import open_bands
from hexstride.interaction.choices import Choice
from hexstride.interaction.keeping_secrets import keeping_secrets, moves_unaware
from hexstride.knowledge.unaware import unaware_view
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.names import kind_and_number
from hexstride.model.tokens import Token
from hexstride.movement import creatures
from hexstride.movement.footing import height_aloft
from hexstride.movement.grid.route import preview_search_limit
from hexstride.movement.mover import Route
from hexstride.points import ZERO
from hexstride.rulesets.registry import rules_of
from hexstride.values import TokenId

SHOVES = ("push", "pull", "grab")


@cached_on_first_argument(16)
@preview_search_limit()
def shoves_on(encounter: Encounter, token_id: int, foe_id: int) -> list[Choice]:
    """List each with the walk that it takes. A label says where the foe would end, and what would befall it."""
    token, foe = encounter.by_id[token_id], encounter.bearer(encounter.by_id[foe_id])
    is_overhead = height_aloft(encounter.board_of(foe), foe) > 0 and creatures.height_gap(encounter, token, foe) >= 0
    if foe.dead or not foe.is_foe_of(token) or is_overhead:
        return []
    choices, walk = _charges(encounter, token, foe), _walk_up_to(encounter, token.id, foe.id)
    if walk is None:
        return choices
    if refusal := refusal_of(encounter, walk):
        return choices if choices or refusal != "no-points" else _from_too_far(encounter, token, foe, walk)
    orders, there = token_orders(rules_of(encounter, token)), execute(walk, encounter).encounter
    for verb in SHOVES:
        commands = [Command(verb, token.id, (TokenId(foe.id),))]
        if verb == "pull" and creatures.are_adjacent(there, there.by_id[token.id], foe):
            commands = _backing_away(there, there.by_id[token.id], foe)
        if commands and orders[verb].label and (told := _outcome(encounter, foe, [*walk, *commands])) is not None:
            choices.append((f"{orders[verb].label} {foe.name}{told}", [*walk, *commands]))
    return choices


@cached_on_first_argument(16)
def _walk_up_to(encounter: Encounter, token_id: int, foe_id: int) -> list[Command] | None:
    """Give the move, if one is needed, to the nearest spot from which the token threatens the foe."""
    token, foe = encounter.by_id[token_id], encounter.by_id[foe_id]
    if creatures.threatens(encounter, token, foe):
        return []
    view = unaware_view(encounter, token.id) if moves_unaware(encounter, token) else encounter
    tx = Transaction(view, rules_of(encounter, token))
    try:
        mover = mover_of(tx, token)
        found = approach(tx, mover, foe, tx.left(mover.token))
    except Refusal:
        return None
    if not found.legs:
        return None
    # Of the spots that cost the same, the one straight ahead is meant, since it decides which way a shove goes.
    nearest = min(ends_threatening(mover, foe), key=lambda end: math.dist(end.middle, mover.start.middle))
    direct = mover.find_route([], [nearest], found.cost, safest=False)
    legs = direct.legs if isinstance(direct, Route) and direct.legs and direct.cost <= found.cost else found.legs
    return keeping_secrets(encounter, [Command("move", token.id, (mover.end_of(legs[-1]).anchor.point,))])


def _charges(encounter: Encounter, token: Token, foe: Token) -> list[Choice]:
    """Offer each gait that has to end at a foe, if it can be made against this one."""
    gaits, choices = rules_of(encounter, token).data.gaits, []
    for each in open_bands(encounter, token.id) if any(gait.ends_threatening for gait in gaits.values()) else ():
        if each.band.verb in gaits and gaits[each.band.verb].ends_threatening:
            walk = _walk_up_to(each.after, token.id, foe.id)
            if walk and (told := _outcome(encounter, foe, [each.command, *walk])) is not None:
                choices.append((f"{each.band.label} {foe.name}{told}", [each.command, *walk]))
    return choices


def _from_too_far(encounter: Encounter, token: Token, foe: Token, walk: list[Command]) -> list[Choice]:
    """Offer the faster ways of getting there. If there is none, the move's own refusal says what is lacking."""
    ways = ((each.band.label, [each.command, *walk]) for each in open_bands(encounter, token.id))
    told = ((label, commands, _outcome(encounter, foe, commands)) for label, commands in ways)
    faster = [(f"{label} up to {foe.name}{cost}", commands) for label, commands, cost in told if cost is not None]
    return faster or [(f"Go up to {foe.name} (too far)", walk)]


def _backing_away(encounter: Encounter, token: Token, foe: Token) -> list[Command]:
    """A foe that is next to the token can come no nearer, unless the token takes hold and steps back."""
    (x, y), (foe_x, foe_y) = (creatures.body_of(encounter, each).middle for each in (token, foe))
    gap = math.hypot(x - foe_x, y - foe_y) or 1
    back = round(token.point[0] + (x - foe_x) / gap, 3), round(token.point[1] + (y - foe_y) / gap, 3)
    step = keeping_secrets(encounter, [Command("step", token.id, (back,))])
    commands = [Command("grab", token.id, (TokenId(foe.id),)), *step, Command("let-go", token.id)]
    return [] if encounter.held_by(token) or refusal_of(encounter, commands) else commands


def _outcome(encounter: Encounter, foe: Token, commands: list[Command]) -> str | None:
    """Word what the commands would do, as the end of a label. It is None if they would be refused."""
    if (tx := attempt(commands, encounter)) is None:
        return None
    after, rules, told = tx.encounter.by_id[foe.id], tx.rules, ""
    if after.point != foe.point:
        told = f" to {creatures.body_of(tx.encounter, after).anchor.name}"
    elif any(map(is_shove, tx.events)):
        told = ": it has no room to move"
    theirs = [event for event in tx.events if event.token == foe.id]
    drops = [(rules.feet_in_words(event.fell), fall_dice(event.fell)) for event in theirs if event.fell]
    falls = [f"falls {feet} ({dice})" if dice else f"falls {feet}" for feet, dice in drops]
    harms = [f"{kind_and_number(harm.name)[0]} ({harm.what})" for event in theirs for harm in event.harms]
    if fates := dict.fromkeys((*falls, *harms)):
        told += f": {', '.join(fates)}"
    cost = sum((event.cost for event in tx.events), ZERO)
    return f"{told} · {rules.in_words(cost)}" if cost else told
