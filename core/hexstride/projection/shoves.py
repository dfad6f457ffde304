"""A shove, a pull, a grab or a charge before it is made. As with a move, it is tried and thrown away."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexstride.caching import cached_on_first_argument
from hexstride.commands.dispatch import attempt
from hexstride.errors import listed
from hexstride.frame.board import Receipt, RouteFrame
from hexstride.interaction.choices import Choice
from hexstride.interaction.drops import actions_on
from hexstride.interaction.gestures import Gesture
from hexstride.interaction.shoves import SHOVES, shoves_on
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.movement.creatures import body_of, threatens
from hexstride.points import ZERO
from hexstride.projection.board import Pictures
from hexstride.projection.marks_on_route import warnings_on
from hexstride.projection.preview import ghost_of
from hexstride.projection.wording import provoked, reminders, sentence
from hexstride.values import TokenId


def preview_of_order(encounter: Encounter, commands: Sequence[Command], pictures: Pictures) -> RouteFrame | None:
    """Show where each token would end, and what would befall it. It is None if nobody would move."""
    if (tx := attempt(commands, encounter)) is None:
        return None
    after, routes = tx.encounter, [event.route for event in tx.events if event.route]
    ids = dict.fromkeys(event.token for event in tx.events if event.token in encounter.by_id)
    moved = [after.by_id[n] for n in ids if n and after.by_id[n].point != encounter.by_id[n].point]
    if not (moved and routes):
        return None
    *others, last = moved
    cost = sum((event.cost for event in tx.events), ZERO)
    falls = [sentence(event, after) for event in tx.events if event.fell]
    provokes = [provoked(event.provokes) for event in tx.events if event.provokes]
    notes = [note for event in tx.events if event.token for note in reminders(event, after)]
    title = tx.rules.in_words(cost) if cost else last.name
    receipt = Receipt(title, "", body_of(after, last).anchor.name, warnings=(*provokes, *falls, *notes))
    return RouteFrame(
        ghost_of(after, last, pictures),
        receipt,
        tuple(dict.fromkeys(point for route in routes for point in route.line)),
        warnings=tuple(point for route in routes for point in warnings_on(route)),
        companions=tuple(ghost_of(after, other, pictures) for other in others),
    )


def preview_of_choices(
    encounter: Encounter, refused: RouteFrame, foe: int, choices: Sequence[Choice], pictures: Pictures
) -> RouteFrame:
    """Show the first of the choices that a drop on a foe would offer, under a heading that names them all."""
    name = encounter.bearer(encounter.by_id[foe]).name
    verbs = dict.fromkeys(label.partition(f" {name}")[0].casefold() for label, _ in choices)
    heading = listed(verbs, "or").capitalize()
    shown = preview_of_order(encounter, choices[0][1], pictures) or replace(refused, beyond=())
    details = () if shown.receipt is refused.receipt else shown.receipt.warnings
    hint = f"Drop here to choose. Shown: {choices[0][0]}" if len(choices) > 1 else f"Drop here for: {choices[0][0]}"
    return replace(shown, receipt=Receipt(heading, "", name, warnings=details, hint=hint))


def with_offers(encounter: Encounter, gesture: Gesture, pictures: Pictures, move: RouteFrame, other: int) -> RouteFrame:
    """Add what the referee's drop on another token offers. That replaces the refusal that the place is taken."""
    if not (choices := actions_on(encounter, gesture, other)):
        return move
    first = choices[0][0] + ("…" if choices[1:] else "")
    if not move.receipt.refusal:
        return replace(move, receipt=replace(move.receipt, hint=f"Drop here for: {first}"))
    if choices[0] in shoves_on(encounter, gesture.token, other):
        return preview_of_choices(encounter, move, other, choices, pictures)
    shown = preview_of_order(encounter, choices[0][1], pictures)
    receipt = Receipt(first, "", move.receipt.at, warnings=shown.receipt.warnings if shown else (), hint="Drop here")
    return replace(shown or move, receipt=receipt)


@cached_on_first_argument(4)
def only_shove(encounter: Encounter, token_id: int, verb: str) -> list[Command]:
    """Give what a button on the action bar would do, if it is a shove and only one foe is within reach."""
    token = encounter.by_id[token_id]
    foes = [t for t in encounter.tokens if verb in SHOVES and not t.dead and threatens(encounter, token, t)]
    return [Command(verb, token_id, (TokenId(foes[0].id),))] if len(foes) == 1 else []
