"""A move before it is made. It is the order itself, tried and thrown away, so it cannot mislead."""

import math
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexstride.commands.dispatch import execute
from hexstride.engine import budget
from hexstride.engine.clock import span_in_words
from hexstride.engine.moves.replaying import is_stop
from hexstride.engine.transaction import Shortfall, Transaction
from hexstride.errors import Refusal, listed
from hexstride.frame.board import Receipt, RouteFrame, TokenFrame
from hexstride.geometry.grid import cell_name, middle
from hexstride.geometry.shapes import Line, distance_to_line
from hexstride.interaction.choices import bands_that_reach, why_no_jump_helps
from hexstride.interaction.gestures import Gesture, commands_for
from hexstride.interaction.intents import other_ways
from hexstride.interaction.stairs import stairs_aimed_at, through_the_stairs
from hexstride.knowledge.disguises import FOOLED
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command, Event, WalkedRoute
from hexstride.model.maps import Board, the_door
from hexstride.model.stairs import Stairs
from hexstride.model.tokens import FLY, Token
from hexstride.movement.creatures import body_of
from hexstride.movement.grid.route import preview_search_limit
from hexstride.movement.space import space_of
from hexstride.points import ZERO
from hexstride.projection.badges import SQUEEZED, is_height
from hexstride.projection.board import Pictures, token_frame_of
from hexstride.projection.jumps import arched
from hexstride.projection.lengths import length_in_words
from hexstride.projection.marks_on_route import extra_costs_on, milestones_on, warnings_on
from hexstride.projection.notices import reminders_among
from hexstride.projection.overlays import overlays_for
from hexstride.projection.stairs import where_to
from hexstride.projection.wording import provoked, receipt_lines, sentence
from hexstride.rulesets.registry import rules_of


@preview_search_limit()
def preview(encounter: Encounter, gesture: Gesture, pictures: Pictures) -> RouteFrame:
    token = encounter.walker(encounter.by_id[gesture.token])
    bands = bands_that_reach(encounter, gesture)
    try:
        tx = execute(bands[0][1] if bands else commands_for(encounter, gesture), encounter)
    except Refusal as refusal:
        reason = (why_no_jump_helps(encounter, gesture) if refusal.code == "no-way" else None) or refusal
        frame = _refused(encounter, reason, token, gesture, pictures)
        # Where the rules can say how long it would take, it may be only too far for now.
        if frame.receipt.timing and (ways := other_ways(encounter, commands_for(encounter, gesture))):
            frame = replace(frame, receipt=replace(frame.receipt, refusal="", hint=f"Drop here for: {ways[0][0]}"))
    else:
        frame = _accepted(encounter, tx, token, gesture, pictures)
        if frame.ghost.centre != gesture.aim.middle and any(is_stop(e) and e.token == token.id for e in tx.events):
            frame = replace(frame, beyond=(frame.ghost.centre, gesture.aim.middle))
        if not frame.beyond and (stairs := stairs_aimed_at(encounter, gesture)):
            move = bands[0][1] if bands else commands_for(encounter, gesture)
            frame = replace(frame, receipt=replace(frame.receipt, hint=_about_stairs(encounter, gesture, move, stairs)))
    if bands:
        needs = f"Needs: {listed((label for label, _ in bands), 'or')}"
        frame = replace(frame, receipt=replace(frame.receipt, warnings=(needs, *frame.receipt.warnings)))
    return replace(frame, waypoints=gesture.waypoints if gesture.manner in ("safest", "cheapest") else ())


def _about_stairs(encounter: Encounter, gesture: Gesture, move: list[Command], stairs: Stairs) -> str:
    if through_the_stairs(encounter, gesture, move) == move:
        return "These stairs lead nowhere" if stairs.lost else "It stops on the stairs, and cannot take them yet"
    to = where_to(encounter, stairs)
    return f"Drop here to take the stairs to {to}" if to else "Drop here to take the stairs"


def _warnings_of(event: Event, events: Sequence[Event], encounter: Encounter) -> list[str]:
    """Give an event's reminders. For the referee's move of a token that is unaware, say what it will run into."""
    if event.secret and event.token is None:
        return []  # A check for wandering monsters is not rolled until the walk is taken.
    if is_stop(event):
        return [sentence(event, encounter)]
    in_disguise = [f"{provoked(event.provokes)}, in disguise"] if event.message == FOOLED and event.provokes else []
    return [*in_disguise, *reminders_among(event, events, encounter)]


def ghost_of(encounter: Encounter, token: Token, pictures: Pictures) -> TokenFrame:
    frame = token_frame_of(encounter, token, pictures)
    return replace(
        frame, active=False, towards=None, badges=tuple(b for b in frame.badges if b == SQUEEZED or is_height(b))
    )


def _accepted(before: Encounter, tx: Transaction, token: Token, gesture: Gesture, pictures: Pictures) -> RouteFrame:
    after, rules = tx.encounter, tx.rules
    paid = (e for e in tx.events if gesture.rise and e.charges)
    moved, event = after.by_id[token.id], next((e for e in tx.events if e.route), next(paid, tx.events[0]))
    # A turn on arriving goes on the same receipt.
    turns = (each for each in tx.events if gesture.turns and each is not event and each.token == token.id)
    event = replace(event, charges=(*event.charges, *(charge for each in turns for charge in each.charges)))
    ghost = ghost_of(after, moved, pictures)
    at = body_of(after, moved).anchor.name
    if moved.mode == FLY and moved.elevation != token.elevation:
        at = f"{at} at {rules.feet_in_words(moved.elevation)}"
    marching = [after.bearer(after.by_id[each]).id for each in gesture.company if not before.fight]
    others = dict.fromkeys(each for each in (*(e.token for e in tx.events), *marching) if each and each != token.id)
    companions = tuple(ghost_of(after, after.by_id[other], pictures) for other in others)
    notes = tuple(note for each in tx.events for note in _warnings_of(each, tx.events, after))
    if not event.route and not event.charges:
        title = {"place": "Place freely"}.get(gesture.manner, "Put down" if token.carried else "Stay")
        title = "Turn" if gesture.turns and title == "Stay" else title
        free = Receipt(
            title, "", at, warnings=notes, hint="No cost, and it provokes nobody" if gesture.manner == "place" else ""
        )
        return RouteFrame(ghost, free, companions=companions)

    left, board = budget.left(rules, after, moved), before.board_of(token)
    space, overlays = space_of(board), overlays_for(board)
    warnings = tuple(filter(None, (provoked(event.provokes), *notes)))
    receipt = Receipt(
        rules.in_words(event.cost),
        "" if left is None else f"{rules.figure(left)} left",
        at,
        receipt_lines(event.charges, rules.figure),
        warnings,
    )
    left_after = None if left is None else overlays.points_shown(left)
    if not event.route:
        # The step is paid for only in part, so the token stays, leaning the way that it will go.
        leaning = ghost.centre, gesture.aim.middle
        return RouteFrame(replace(ghost, centre=leaning[1], footprint=()), receipt, leaning, left_after=left_after)
    route = arched(event.route)
    involved = {p.foe for p in event.provokes} | {c.creature for c in event.charges if c.marked and c.creature}
    lit = overlays.threats_along(before, token.id, involved, after) if before.fight else ()
    if left is None:
        steps = space.steps_in_words(event.route.steps)
        far = length_in_words(before, sum(map(space.length_of, event.route.steps)))
        taken = after.seconds - before.seconds
        rise = moved.elevation - token.elevation
        climb = (("up" if rise > 0 else "down", rules.feet_in_words(abs(rise))),) if rise else ()
        receipt = Receipt(far, steps, at, climb, warnings, timing=f"takes {span_in_words(taken)}" if taken else "")
        return RouteFrame(ghost, receipt, route.line, warnings=warnings_on(route), lit=lit, companions=companions)
    dragged = tuple(ghost_of(after, after.by_id[held.id], pictures) for held in before.held_by(token))
    frame = RouteFrame(ghost, receipt, route.line, lit=lit, left_after=left_after, companions=dragged)
    return _marked(before, token, frame, route, event.cost, event.cost)


def _marked(
    encounter: Encounter, token: Token, frame: RouteFrame, route: WalkedRoute, cost: Fraction, limit: Fraction
) -> RouteFrame:
    rules = rules_of(encounter, token)
    return replace(
        frame,
        receipt=replace(frame.receipt, timing=rules.display.arrival(encounter, token, cost)),
        cost_labels=overlays_for(encounter.board_of(token)).cost_labels(rules, route, limit),
        warnings=warnings_on(route),
        extra_costs=extra_costs_on(rules, route),
        milestones=milestones_on(route, rules.display.milestones(encounter, token, cost), limit),
    )


def without_a_route(encounter: Encounter, gesture: Gesture, pictures: Pictures, title: str) -> RouteFrame:
    here = ghost_of(encounter, encounter.walker(encounter.by_id[gesture.token]), pictures)
    at = cell_name(encounter.board.map.grid.cell_at(gesture.aim.point))
    return RouteFrame(replace(here, centre=gesture.aim.middle, footprint=(), badges=()), Receipt(title, "", at))


def _shut_door_on(board: Board, line: Line) -> str:
    """Name the shut door that lies on a line, or within a cell of it, nearest to its start."""
    shut = (board.map.doors[number] for number in sorted(board.shut))
    across = (door for door in shut if distance_to_line([middle(door.points)], line) < 1)
    door = min(across, key=lambda door: math.dist(middle(door.points), line[0]), default=None)
    return f"{the_door(door.name, first=True)} is shut" if door else ""


def _refused(encounter: Encounter, refusal: Refusal, token: Token, gesture: Gesture, pictures: Pictures) -> RouteFrame:
    rules = rules_of(encounter, token)
    route = refusal.route if isinstance(refusal, Shortfall) else None
    if not route:
        title = {"occupied": "Occupied", "no-points": "Too far", "not-allowed": "Not allowed"}.get(refusal.code)
        frame = without_a_route(encounter, gesture, pictures, title or "No way")
        beyond = ghost_of(encounter, token, pictures).centre, *gesture.waypoints, frame.ghost.centre
        hint = _shut_door_on(encounter.board_of(token), beyond) if refusal.code == "no-way" else ""
        return replace(frame, receipt=replace(frame.receipt, refusal=refusal.message, hint=hint), beyond=beyond)

    in_line = refusal.limit if isinstance(refusal, Shortfall) else None
    limit = in_line if in_line is not None else budget.left(rules, encounter, token) or ZERO
    overlays = overlays_for(encounter.board_of(token))
    charges = space_of(encounter.board_of(token)).itemised(route.steps)
    provokes = [provocation for step in route.steps for provocation in step.provokes]
    cost = sum((charge.points for charge in charges), ZERO)
    line, beyond = overlays.split_route(route, limit)
    end = route.steps[-1]
    arrived = replace(token, point=end.point, drawn_in=end.drawn_in, turned=end.turned)
    receipt = Receipt(
        rules.in_words(cost),
        "",
        route.steps[-1].at,
        receipt_lines(charges, rules.figure),
        tuple(filter(None, [provoked(provokes)])),
        refusal=(isinstance(refusal, Shortfall) and refusal.brief) or f"{rules.in_words(cost - limit)} short",
    )
    ghost = ghost_of(encounter.with_tokens(arrived), arrived, pictures)
    lit = overlays.threats_along(encounter, token.id, {p.foe for p in provokes}, None)
    return _marked(encounter, token, RouteFrame(ghost, receipt, line, beyond, lit=lit), route, cost, limit)
